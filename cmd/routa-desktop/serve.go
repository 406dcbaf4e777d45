//go:build desktop

package main

import (
	"context"
	"log/slog"
	"sync"

	"routa/internal/cli"
	"routa/internal/server"
	"routa/internal/service"
	"routa/internal/web"
)

const workers = 8

// serve hosts runs on a free loopback port until ctx ends, and has the window show them.
func (w *window) serve(ctx context.Context) error {
	database, err := service.DatabaseFromEnv(w.home, false)
	if err != nil {
		return err
	}
	svc, err := cli.OpenService(ctx, w.home, database)
	if err != nil {
		return err
	}
	defer svc.Close()
	if _, err := svc.Config(); err != nil {
		return err
	}
	tools, stopTools, err := cli.ServeTools(svc)
	if err != nil {
		return err
	}
	defer stopTools()

	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	return server.Run(ctx, svc, server.Options{
		Host: "127.0.0.1", Workers: workers, Tools: tools, Logger: slog.Default(),
		Ready: func(url string) error {
			link, err := web.LoginLink(ctx, svc, url)
			if err == nil {
				w.open(url, link)
				watching.Go(func() { w.announceNeeds(ctx, svc) })
			}
			return err
		},
	})
}
