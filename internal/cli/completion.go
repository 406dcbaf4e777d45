package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/service"
	"routa/internal/specialist"
	"routa/internal/term"
)

// completer offers ids that start with a prefix. It offers none where it fails, since a shell shows no error.
type completer func(c *cobra.Command, prefix string) []cobra.Completion

func (a *app) complete(ids completer) cobra.CompletionFunc {
	return func(c *cobra.Command, _ []string, prefix string) (offers []cobra.Completion, _ cobra.ShellCompDirective) {
		if a.open(c.Context()) == nil {
			offers = ids(c, prefix)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}

func (a *app) completeFlag(c *cobra.Command, flag string, ids completer) {
	cobra.CheckErr(c.RegisterFlagCompletionFunc(flag, a.complete(ids)))
}

// completeID completes a command's first argument and its --id.
func (a *app) completeID(c *cobra.Command, ids completer) {
	a.completeFlag(c, "id", ids)
	c.ValidArgsFunction = func(c *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 || c.Flags().Changed("id") {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return a.complete(ids)(c, args, prefix)
	}
}

// choiceFlag adds a flag whose values are named in its help, and completed.
func choiceFlag[S ~string](c *cobra.Command, target *string, name, usage string, values []S) {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = string(value)
	}
	c.Flags().StringVar(target, name, "", usage+": "+strings.Join(names, ", "))
	cobra.CheckErr(c.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

func offer[T any](records []T, prefix string, describe func(T) (id, text string)) (offers []cobra.Completion) {
	for _, record := range records {
		if id, text := describe(record); strings.HasPrefix(id, prefix) {
			offers = append(offers, cobra.CompletionWithDesc(term.Brief(id, 1000), term.Brief(text, 60)))
		}
	}
	return offers
}

func recent(prefix string) service.Filter {
	return service.Filter{IDPrefix: prefix, Newest: true, Limit: 50}
}

// recentHere is recent for the command's place. Pressing Tab makes no workspace.
func (a *app) recentHere(c *cobra.Command, prefix string) (f service.Filter, found bool) {
	at, err := a.namedPlace(c)
	if err == nil && at.WorkspaceID == "" {
		if codebase, _ := a.svc.FindCodebase(c.Context(), "."); codebase != nil {
			at.WorkspaceID = codebase.WorkspaceID
		}
	}
	f = recent(prefix)
	f.WorkspaceID, f.RunID = at.WorkspaceID, at.RunID
	return f, err == nil && at.WorkspaceID != ""
}

func (a *app) completeRuns(c *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.complete(a.runIDs)(c, args, prefix)
}

func (a *app) runIDs(c *cobra.Command, prefix string) []cobra.Completion {
	runs, _, _ := a.svc.RunsOf(c.Context(), ".", recent(prefix))
	return offer(runs, prefix, func(r *core.Run) (string, string) { return r.ID, r.Prompt })
}

func (a *app) workspaceIDs(c *cobra.Command, prefix string) []cobra.Completion {
	workspaces, _, _ := a.svc.Workspaces(c.Context(), recent(prefix))
	return offer(workspaces, prefix, func(w *core.Workspace) (string, string) { return w.ID, w.Title })
}

func (a *app) taskIDs(c *cobra.Command, prefix string) []cobra.Completion {
	var tasks []*core.Task
	if f, found := a.recentHere(c, prefix); found {
		tasks, _, _ = a.svc.Tasks(c.Context(), f)
	}
	return offer(tasks, prefix, func(t *core.Task) (string, string) { return t.ID, t.Title })
}

func (a *app) agentIDs(c *cobra.Command, prefix string) []cobra.Completion {
	var agents []*core.Agent
	if f, found := a.recentHere(c, prefix); found {
		agents, _, _ = a.svc.Agents(c.Context(), f)
	}
	return offer(agents, prefix, func(agent *core.Agent) (string, string) { return agent.ID, agent.Name })
}

func (a *app) noteIDs(c *cobra.Command, prefix string) []cobra.Completion {
	var notes []*core.Note
	if f, found := a.recentHere(c, prefix); found {
		notes, _, _ = a.svc.Notes(c.Context(), f, false)
	}
	return offer(notes, prefix, func(n *core.Note) (string, string) { return n.ID, n.Title })
}

func (a *app) specialistIDs(c *cobra.Command, prefix string) []cobra.Completion {
	catalog, _ := a.catalog(c)
	return offer(catalog.All, prefix, func(s specialist.Specialist) (string, string) { return s.ID, s.Name })
}

func (a *app) providerIDs(_ *cobra.Command, prefix string) []cobra.Completion {
	providers, _ := a.svc.Providers()
	return offer(providers, prefix, func(p service.Provider) (string, string) { return p.ID, p.Program })
}

func (a *app) tokenIDs(c *cobra.Command, prefix string) []cobra.Completion {
	tokens, _ := a.svc.Tokens(c.Context())
	return offer(tokens, prefix, func(t *core.Token) (string, string) { return t.ID, t.Name })
}
