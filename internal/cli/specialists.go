package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/specialist"
	"routa/internal/term"
)

// catalog holds the specialists of the command's place, or else of the current repository if there is one.
func (a *app) catalog(c *cobra.Command) (specialist.Catalog, error) {
	at, err := a.namedPlace(c)
	if err != nil {
		return specialist.Catalog{}, err
	}
	if at.WorkspaceID != "" {
		return a.svc.CatalogAt(c.Context(), at)
	}
	root, _ := service.RepositoryOf(c.Context(), ".") // outside one, there are still the others
	return a.svc.Catalog(c.Context(), root)
}

func (a *app) specialistCommands() *cobra.Command {
	inCatalog := func(c *cobra.Command, do func(ctx context.Context, catalog specialist.Catalog, id string) error) *cobra.Command {
		a.placeFlags(c)
		return a.recordCommand(c, 0, a.specialistIDs, func(ctx context.Context, id string, _ []string) error {
			catalog, err := a.catalog(c)
			if err != nil {
				return err
			}
			return do(ctx, catalog, id)
		})
	}
	get := &cobra.Command{Use: "get ID", Short: "Show a specialist with its prompt", Example: "  routa specialist get gate"}
	update := &cobra.Command{Use: "update ID", Short: "Change a specialist, in the database", Example: "  routa specialist update gate --provider codex"}
	readChange := a.specialistFlags(update)
	remove := &cobra.Command{Use: "delete ID", Short: "Remove a specialist from the database, which uncovers any that it hid", Example: "  routa specialist delete gate"}
	return group("specialist", "List and change the prompts that give agents their roles",
		a.specialistListCommand(), a.specialistCreateCommand(),
		inCatalog(get, func(_ context.Context, catalog specialist.Catalog, id string) error {
			return a.showSpecialist(service.SpecialistIn(catalog, id))
		}),
		inCatalog(update, func(ctx context.Context, catalog specialist.Catalog, id string) error {
			change, err := readChange()
			if err != nil {
				return err
			}
			return a.showSpecialist(a.svc.UpdateSpecialist(ctx, catalog, id, change))
		}),
		inCatalog(remove, func(ctx context.Context, catalog specialist.Catalog, id string) error {
			if err := a.svc.DeleteSpecialist(ctx, catalog, id); err != nil {
				return err
			}
			return a.showDeleted("specialist", id)
		}),
	)
}

func (a *app) specialistListCommand() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the specialists that this repository sees", Example: "  routa specialist list", Args: cobra.NoArgs}
	a.placeFlags(c)
	return a.databaseCommand(c, func(context.Context, []string) error {
		catalog, err := a.catalog(c)
		if err != nil {
			return err
		}
		for _, problem := range catalog.Problems {
			fmt.Fprintln(a.stderr, term.Warn.Render("skipped:"), term.Safe(problem))
		}
		return a.show(object{"specialists": catalog.All, "problems": append([]string{}, catalog.Problems...)}, func() string {
			return tableOf("SPECIALIST ROLE TIER ENABLED SOURCE NAME", func(s specialist.Specialist) []string {
				return []string{term.Brief(s.ID, 80), string(s.Role), string(s.DefaultModelTier), yesNo(s.Enabled), s.Source, term.Brief(s.Name, 80)}
			})(catalog.All)
		})
	})
}

func (a *app) specialistCreateCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "create [ID]", Short: "Keep a specialist in the database, where it beats a file with its id", Args: cobra.MaximumNArgs(1),
		Example: "  routa specialist create --file security.md\n  routa specialist create tester --role CRAFTER --system-prompt \"Write the tests first.\"",
	}
	id := c.Flags().String("id", "", "its `id`, instead of the argument")
	file := c.Flags().String("file", "", "read it from this Markdown or YAML `file`")
	replace := c.Flags().Bool("replace", false, "take the place of one that the database has")
	readChange := a.specialistFlags(c)
	return a.databaseCommand(c, func(ctx context.Context, args []string) error {
		definition := specialist.Specialist{Enabled: true}
		if *file != "" {
			text, err := readText(*file)
			if err != nil {
				return err
			}
			if definition, err = specialist.Parse(*file, []byte(text)); err != nil {
				return err
			}
		}
		if definition.ID = cmp.Or(*id, strings.Join(args, ""), definition.ID); definition.ID == "" {
			return usagef("give its id, or its file with --file")
		}
		change, err := readChange()
		if err != nil {
			return err
		}
		return a.showSpecialist(a.svc.SaveSpecialist(ctx, change.AppliedTo(definition), *replace))
	})
}

func (a *app) specialistFlags(c *cobra.Command) func() (service.SpecialistChange, error) {
	var change service.SpecialistChange
	flags := c.Flags()
	flags.String("name", "", "its `name`")
	flags.String("description", "", "the `text` by which a coordinator picks it")
	choiceFlag(c, &change.Role, "role", "its `role`", core.Roles)
	choiceFlag(c, &change.DefaultModelTier, "model-tier", "the `tier` of its model", core.Tiers)
	flags.String("system-prompt", "", "its `prompt`; - reads it from stdin")
	flags.String("role-reminder", "", "the `text` that comes with each later prompt")
	flags.String("model", "", "the `model` to use, whatever the tier")
	flags.String("provider", "", "the `name` of the coding agent to use")
	enabled := flags.Bool("enabled", true, "whether it can be used")
	a.completeFlag(c, "provider", a.providerIDs)
	return func() (_ service.SpecialistChange, err error) {
		change.Name, change.Description, change.RoleReminder = changed(c, "name"), changed(c, "description"), changed(c, "role-reminder")
		change.Model, change.Provider = changed(c, "model"), changed(c, "provider")
		if flags.Changed("enabled") {
			change.Enabled = enabled
		}
		if change.SystemPrompt = changed(c, "system-prompt"); change.SystemPrompt != nil {
			*change.SystemPrompt, err = textOrStdin(*change.SystemPrompt)
		}
		return change, err
	}
}

func (a *app) showSpecialist(s specialist.Specialist, err error) error {
	if err != nil {
		return err
	}
	return a.show(object{"specialist": s}, func() string {
		return facts(
			"Specialist", s.ID, "Name", s.Name, "Description", s.Description, "Role", string(s.Role), "Tier", string(s.DefaultModelTier),
			"Provider", s.Provider, "Model", s.Model, "Enabled", yesNo(s.Enabled), "Source", s.Source, "File", s.Path, "Reminder", s.RoleReminder,
		) + "\n" + term.Indent("", s.SystemPrompt) + "\n"
	})
}

func (a *app) providerCommands() *cobra.Command {
	c := &cobra.Command{Use: "list", Short: "List the coding agents that Routa knows", Example: "  routa provider list", Args: cobra.NoArgs}
	return group("provider", "See which coding agents are installed", a.databaseCommand(c, func(context.Context, []string) error {
		providers, err := a.svc.Providers()
		if err != nil {
			return err
		}
		return showPage(a, "providers", providers, "", tableOf("PROVIDER INSTALLED DEFAULT NEXT", func(p service.Provider) []string {
			return []string{term.Safe(p.Name), yesNo(p.Installed), yesNo(p.IsDefault), term.Safe(cmp.Or(p.Install, "-"))}
		}))
	}))
}
