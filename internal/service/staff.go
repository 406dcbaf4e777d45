package service

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"routa/internal/acp"
	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/specialist"
	"routa/internal/store"
)

// Staff is who can work on a run, as the configuration and the specialists' files say now.
type Staff struct {
	Config  config.Config
	Catalog specialist.Catalog

	provider string // the user's choice for the run
	// elsewhere says that another machine may host the run, so that what is installed and configured here says nothing.
	elsewhere bool
}

// Staff reads the configuration and specialists afresh, so that a change applies to the next agent.
func (s *Service) Staff(ctx context.Context, run *core.Run) (*Staff, error) {
	if run.Options.Demo {
		return demoStaff()
	}
	settings, err := s.Config()
	if err != nil {
		return nil, err
	}
	catalog, err := s.Catalog(ctx, s.rootOf(run))
	_, hosted := CallerOf(ctx)
	elsewhere := !hosted && (run.Travels() || s.queue != nil && !s.queue.Hosts())
	return &Staff{Config: settings, Catalog: catalog, provider: run.Options.Provider, elsewhere: elsewhere}, err
}

// Catalog returns the specialists that a repository sees, or with "" those that all see.
func (s *Service) Catalog(ctx context.Context, repoPath string) (specialist.Catalog, error) {
	dirs := []string{filepath.Join(s.Home, "specialists")}
	if repoPath != "" {
		dirs = append(dirs, filepath.Join(repoPath, ".routa", "specialists"))
	}
	records, err := store.Specialists.List(ctx, s.store.Reader, Filter{})
	stored := make([]specialist.Specialist, len(records))
	for i, record := range records {
		stored[i] = record.Definition
	}
	return specialist.Load(dirs, stored), err
}

// profile resolves a specialist's id or a role, and the provider that it will run on.
func (st *Staff) profile(name, providerName string) (core.Profile, error) {
	found, err := st.Catalog.Find(name)
	if err != nil {
		return core.Profile{}, err
	}
	provider, err := st.providerFor(found.Role, cmp.Or(providerName, found.Provider))
	return core.Profile{Specialist: found.ID, Name: found.Name, Role: found.Role, Tier: found.DefaultModelTier, Provider: provider.Name}, err
}

// Usual describes the agent that this machine starts when a coordinator names a role and no more.
func (st *Staff) Usual(role core.Role) (core.Profile, error) {
	found, _ := st.Catalog.Find(string(role)) // without one, the role's provider counts
	provider, err := st.installed(role, found.Provider)
	return core.Profile{Specialist: found.ID, Role: role, Tier: found.DefaultModelTier, Provider: provider.Name}, err
}

// providerFor leaves the name empty if the choice is that of a host elsewhere.
func (st *Staff) providerFor(role core.Role, named string) (acp.Provider, error) {
	if st.elsewhere {
		name := cmp.Or(core.OneLine(named), core.OneLine(st.provider))
		return acp.Provider{Name: name}, core.CheckSize("provider", name, core.MaxTitleBytes)
	}
	return st.installed(role, named)
}

func (st *Staff) installed(role core.Role, named string) (acp.Provider, error) {
	return acp.Resolve(cmp.Or(named, st.Config.Roles[role].Provider, st.provider, st.Config.Provider), st.Config.Providers)
}

// notices lists what the user should know before the first agent starts.
func (st *Staff) notices(lead core.Profile, limits core.Limits) ([]string, error) {
	var notices []string
	for _, problem := range st.Catalog.Problems {
		notices = append(notices, "A specialist was skipped: "+problem)
	}
	needed := map[core.Role]string{lead.Role: lead.Provider}
	if lead.Role == core.Routa {
		needed[core.Crafter], needed[core.Gate] = "", ""
	}
	for role, named := range needed {
		provider, err := st.providerFor(role, named)
		if err != nil {
			return nil, err
		}
		if limits.Budget > 0 && !provider.ReportsCost && !st.elsewhere {
			notices = append(notices, fmt.Sprintf("The provider %s is not known to report cost. If it reports none, its cost is unknown and the budget cannot stop it.", provider.Name))
		}
	}
	slices.Sort(notices)
	return slices.Compact(notices), nil
}

// Launch is how one agent's process is started.
type Launch struct {
	Specialist  specialist.Specialist
	Provider    acp.Provider
	Model       string
	StrictModel bool // the user named it
}

// Launch resolves an agent. If its specialist has since gone, or changed its role, the role's own stands in.
func (st *Staff) Launch(agent core.Profile) (Launch, error) {
	found, err := st.Catalog.Find(agent.Specialist)
	if err != nil || found.Role != agent.Role {
		found = specialist.Bundled(agent.Role)
	}
	provider, err := st.installed(agent.Role, agent.Provider)
	named := cmp.Or(found.Model, st.Config.Roles[agent.Role].Model)
	return Launch{found, provider, cmp.Or(named, provider.Models[agent.Tier]), named != ""}, err
}

// canStart says why this machine could not start one of a run's agents, or those that its lead or its steps will ask for.
func (st *Staff) canStart(state *core.State) error {
	agents := state.Agents.Where(func(a *core.Agent) bool {
		return a.ID == state.Run.LeadID || a.Status == core.AgentPending || a.Status == core.AgentActive || len(state.InboxOf(a)) > 0
	})
	for _, agent := range agents {
		if _, err := st.Launch(agent.Profile()); err != nil {
			return err
		}
	}
	if w := state.Run.Workflow; w != nil {
		for _, step := range w.Steps {
			if _, err := st.installed(step.Role, step.Provider); err != nil {
				return err
			}
		}
		return nil
	}
	if state.Lead().Role != core.Routa {
		return nil
	}
	for _, role := range []core.Role{core.Crafter, core.Gate} {
		if _, err := st.Usual(role); err != nil {
			return err
		}
	}
	return nil
}

// UsableSpecialists lists those that the calling agent can delegate to.
func (s *Service) UsableSpecialists(ctx context.Context) ([]specialist.Specialist, error) {
	state, _, err := s.look(ctx)
	if err != nil {
		return nil, err
	}
	catalog, err := s.Catalog(ctx, s.rootOf(&state.Run))
	return slices.DeleteFunc(catalog.All, func(s specialist.Specialist) bool { return !s.Enabled }), err
}
