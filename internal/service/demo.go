package service

import (
	"context"
	"os"
	"path/filepath"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/demo"
	"routa/internal/git"
	"routa/internal/sandbox"
	"routa/internal/specialist"
	"routa/internal/store"
)

// StartDemo makes a sample repository in Routa's home, and starts a run there with the scripted agent.
func (s *Service) StartDemo(ctx context.Context, autoApprove bool) (*core.State, error) {
	dir := filepath.Join(s.Home, "demo", "invoices-"+store.NewID()[:6])
	if err := os.CopyFS(dir, demo.Sample()); err != nil {
		return nil, err
	}
	if err := git.Init(ctx, dir, "Keep invoices, and test what is to come"); err != nil {
		return nil, err
	}
	// Only Routa's own script runs, so it needs no sandbox where there is none.
	return s.StartRun(ctx, NewRun{
		Dir: dir, Prompt: demo.Goal, Options: core.Options{Demo: true, AutoApprove: autoApprove, NoSandbox: sandbox.Available() != nil},
		notices: []string{"This is a demo. The engine is real; the agents are a script, and no model is called."},
	})
}

func demoStaff() (*Staff, error) {
	self, err := os.Executable()
	providers := map[string]config.Provider{demo.Provider: {Command: []string{self, demo.Command}}}
	return &Staff{Config: config.Config{Provider: demo.Provider, Providers: providers}, Catalog: specialist.Load(nil, nil)}, err
}
