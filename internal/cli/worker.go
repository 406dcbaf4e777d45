package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"routa/internal/core"
	"routa/internal/jobs"
	"routa/internal/orchestrator"
	"routa/internal/server"
)

func (a *app) workerCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "worker", Short: "Host runs from the queue of a shared database", Args: cobra.NoArgs,
		Example: "  DATABASE_URL=postgres://user:password@host/routa routa worker --capacity 4",
	}
	var hosting server.Hosting
	c.Flags().IntVar(&hosting.Workers, "capacity", defaultCapacity, "host at most `N` runs at once")
	c.Flags().IntVar(&hosting.Workers, "workers", defaultCapacity, "the same as --capacity `N`")
	readFlags := a.hostingFlags(c, &hosting)

	return a.command(c, func(ctx context.Context, _ []string) error {
		if hosting.Workers < 1 || hosting.Workers > jobs.MaxWorkers {
			return usagef("--capacity must be between 1 and %d", jobs.MaxWorkers)
		}
		if err := readFlags(); err != nil {
			return err
		}
		if orchestrator.RequireConfinement(core.Options{NoSandbox: hosting.NoSandbox}, false) != nil {
			return core.Errorf(core.Forbidden, "This machine has no sandbox, and nobody is here to answer the agents' permission requests. "+
				"See why with: routa doctor. To let agents act unconfined, start with: routa worker --no-sandbox")
		}
		stopTools, err := a.prepareToHost(ctx, &hosting)
		if err != nil {
			return err
		}
		defer stopTools()
		if a.svc.Driver() == "memory" {
			return core.Errorf(core.Invalid, "No server can queue runs in this process's memory. Unset ROUTA_DB_DRIVER, and set DATABASE_URL to the servers' Postgres")
		}
		return server.Work(ctx, a.svc, hosting, func() error { return a.announceWorker(hosting.Workers) })
	})
}

func (a *app) announceWorker(capacity int) error {
	providers, err := a.svc.Providers()
	if err != nil {
		return err
	}
	installed := []string{}
	for _, provider := range providers {
		if provider.Installed {
			installed = append(installed, provider.Name)
		}
	}
	return a.show(object{"database": a.svc.Driver(), "pid": os.Getpid(), "capacity": capacity, "providers": installed}, func() string {
		text := fmt.Sprintf("Routa takes up to %d runs at once, for: %s\n", capacity, strings.Join(installed, ", "))
		if len(installed) == 0 {
			text = "Routa takes no run until a coding agent is installed. See how with: routa doctor\n"
		}
		if !a.svc.Shared() {
			text += "The queue is this machine's own, in SQLite. To work for other machines, set DATABASE_URL to their Postgres.\n"
		}
		return text
	})
}
