package orchestrator

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"routa/internal/acp"
	"routa/internal/core"
	"routa/internal/git"
	"routa/internal/sandbox"
	"routa/internal/service"
)

// Finding is the result of one of the doctor's tests.
type Finding struct {
	Name    string `json:"name"`
	OK      bool   `json:"ok"`
	Skipped bool   `json:"skipped,omitempty"` // a provider that is not installed, and not asked for
	Detail  string `json:"detail"`
}

func finding(name, detail string, err error) Finding {
	if err != nil {
		detail = err.Error()
	}
	return Finding{Name: name, OK: err == nil, Detail: detail}
}

// Diagnose tests git, the sandbox, the configuration and each installed agent. It prompts no agent, so it spends no tokens.
func Diagnose(ctx context.Context, svc *service.Service, tools acp.Tools) []Finding {
	version, err := git.Version(ctx)
	findings := []Finding{finding("git", version, err), finding("sandbox", "agents, checks and hooks are confined", sandbox.Available())}
	settings, err := svc.Config()
	if findings = append(findings, finding("config", filepath.Join(svc.Home, "config.yaml"), err)); err != nil {
		return findings
	}

	providers := acp.Providers(settings.Providers)
	agents := make([]Finding, len(providers))
	var probing sync.WaitGroup
	for i, provider := range providers {
		if _, configured := settings.Providers[provider.Name]; !provider.Installed {
			agents[i] = Finding{Name: provider.Name, Skipped: !configured && provider.Name != settings.Provider, Detail: "not installed: " + provider.Install}
			continue
		}
		probing.Go(func() {
			detail, err := probe(ctx, svc, provider, tools)
			agents[i] = finding(provider.Name, detail, err)
		})
	}
	probing.Wait()
	if _, err := acp.Resolve(settings.Provider, settings.Providers); err != nil {
		agents = append(agents, finding("provider", "", err))
	}
	for _, role := range core.Roles {
		if name := settings.Roles[role].Provider; name != "" {
			_, err := acp.Resolve(name, settings.Providers)
			agents = append(agents, finding("roles."+string(role), "runs on "+name, err))
		}
	}
	return append(findings, agents...)
}

// probe starts an agent as a run would, in an empty folder.
func probe(ctx context.Context, svc *service.Service, provider acp.Provider, tools acp.Tools) (string, error) {
	home, err := os.MkdirTemp(svc.Home, "doctor-")
	if err != nil {
		return "", err
	}
	defer git.RemoveAll(home) //nolint:errcheck // it holds nothing
	state, err := provider.State()
	if err != nil {
		return "", err
	}
	policy, err := policyFor(svc, home)
	if err != nil {
		return "", err
	}
	policy.Disabled, policy.Own, policy.Writable = sandbox.Available() != nil, []string{home}, slices.Concat(policy.Writable, state)
	box, err := sandbox.New(policy)
	if err != nil {
		return "", err
	}
	defer box.Close()

	caller := svc.Candidate(core.Crafter, false)
	defer caller.Disconnect()
	tools.Token = caller.Token
	began := time.Now()
	session, err := startWithTools(ctx, caller, acp.Options{
		Provider: provider, Box: box, Dir: home, TempDir: policy.TempDir, Model: provider.Models[core.Balanced], Confined: !policy.Disabled, Tools: tools,
	})
	if err != nil {
		return "", explained(box, err)
	}
	defer session.Close()
	return fmt.Sprintf("starts and reaches Routa's tools in %.1f s; model %s", time.Since(began).Seconds(), cmp.Or(session.Model, "unknown")), session.CheckLogin(ctx)
}
