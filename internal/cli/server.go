package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"routa/internal/jobs"
	"routa/internal/server"
	"routa/internal/web"
)

func (a *app) serverCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "server", Short: "Serve the web app and the REST API, and host the runs that are started there", Args: cobra.NoArgs,
		Example: `  routa server --open
  DATABASE_URL=postgres://user:password@host/routa routa server --host 0.0.0.0 --allow-host routa.example.com`,
	}
	var options server.Options
	flags := c.Flags()
	flags.StringVar(&options.Host, "host", "127.0.0.1", "the `address` to listen on")
	flags.IntVar(&options.Port, "port", 3210, "the `port` to listen on; 0 picks a free one")
	flags.IntVar(&options.Workers, "workers", defaultCapacity, "host at most `N` runs at once; 0 leaves them to workers and other servers")
	flags.StringSliceVar(&options.AllowHosts, "allow-host", nil, "a further `name` by which clients reach the server; may be repeated")
	open := flags.Bool("open", false, "open the web app in your browser, logged in")
	readFlags := a.hostingFlags(c, &options.Hosting)

	return a.command(c, func(ctx context.Context, _ []string) error {
		switch options.Host = strings.Trim(options.Host, "[] "); {
		case options.Host == "":
			return usagef("--host must not be empty. For every address, give 0.0.0.0")
		case options.Port < 0 || options.Port > 65535:
			return usagef("--port must be between 0 and 65535")
		case options.Workers < 0 || options.Workers > jobs.MaxWorkers:
			return usagef("--workers must be between 0 and %d", jobs.MaxWorkers)
		}
		if err := readFlags(); err != nil {
			return err
		}
		return a.serve(ctx, options, *open)
	})
}

const defaultCapacity = 8

// hostingFlags adds the flags that a server and a worker share. The function that it returns reads them.
func (a *app) hostingFlags(c *cobra.Command, hosting *server.Hosting) func() error {
	c.Flags().BoolVar(&hosting.NoSandbox, "no-sandbox", false, "let agents and checks do all that you can")
	logLevel := c.Flags().String("log-level", "info", "log from this `level` up: debug, info, warn or error")
	return func() error {
		var level slog.Level
		if level.UnmarshalText([]byte(*logLevel)) != nil {
			return usagef("--log-level must be debug, info, warn or error")
		}
		hosting.Logger = a.logger(level)
		return nil
	}
}

func (a *app) logger(level slog.Level) *slog.Logger {
	if a.json {
		return slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
}

func (a *app) prepareToHost(ctx context.Context, hosting *server.Hosting) (stopTools func(), err error) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a reader of the log that leaves must not end the runs
	a.serving = true
	if err := a.open(ctx); err != nil {
		return nil, err
	}
	if _, err := a.svc.Config(); err != nil { // now, and not at the first run
		return nil, err
	}
	hosting.Tools, stopTools, err = a.serveTools()
	return stopTools, err
}

func (a *app) serve(ctx context.Context, options server.Options, open bool) error {
	stopTools, err := a.prepareToHost(ctx, &options.Hosting)
	if err != nil {
		return err
	}
	defer stopTools()
	options.Ready = func(url string) error { return a.announce(ctx, url, open) }
	return server.Run(ctx, a.svc, options)
}

// announce says where the server is, and how to get in.
func (a *app) announce(ctx context.Context, url string, open bool) error {
	result := object{"url": url, "database": a.svc.Driver(), "pid": os.Getpid()}
	access := "Make a token with: routa token"
	switch driver := a.svc.Driver(); {
	case strings.TrimSpace(os.Getenv("ROUTA_TOKEN")) != "":
		access = "Its token is in ROUTA_TOKEN."
	case driver == "postgres":
		access = "Make a token with: ROUTA_DB_DRIVER=postgres routa token"
	case driver == "memory": // no other process can reach it to make one
		token, _, err := a.svc.CreateToken(ctx, "server")
		if err != nil {
			return err
		}
		result["token"], access = token, "All is kept in memory, and ends with it. Its token is "+token
	}
	login := "Open the web app with: routa open"
	if open || a.svc.Driver() == "memory" {
		link, err := web.LoginLink(ctx, a.svc, url)
		if err != nil {
			return err
		}
		if open {
			link = browse(link)
		}
		result["loginUrl"], login = link, linkInWords(link)
	}
	return a.show(result, func() string { return fmt.Sprintf("Routa is serving at %s\n%s\n%s\n", url, access, login) })
}
