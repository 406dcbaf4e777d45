// Package server wires the web app, the API, the agents' tools and the job queue into a running server, or a worker.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"

	"routa/internal/core"
	"routa/internal/service"
)

// Options say where a server listens, and what it hosts.
type Options struct {
	Host       string
	Port       int      // 0 picks a free one
	AllowHosts []string // names by which it may be reached, beside Host and loopback
	Hosting
	// Ready is called once the server answers at url. Its error stops the server.
	Ready func(url string) error
}

// grace is how long a request that is under way may keep the server from stopping.
const grace = 3 * time.Second

// Run serves until ctx ends. Then it checkpoints its runs, and leaves them to the next server.
func Run(ctx context.Context, svc *service.Service, options Options) error {
	listener, err := listen(options.Host, options.Port)
	if err != nil {
		return err
	}
	defer listener.Close()
	twin, err := listenBeside(listener)
	if err != nil {
		return err
	}
	if twin != nil {
		defer twin.Close()
	}

	hosts := &hosts{Hosting: options.Hosting, svc: svc, choosy: svc.Shared(), automates: true}
	logger, metrics := options.Logger, newMetrics(svc, &hosts.count)
	queue, err := hosts.open(ctx)
	if err != nil {
		return err
	}

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler: observe(ctx, doors(svc, options, metrics), logger, metrics), ErrorLog: slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(listener)
		stop()
	}()
	if twin != nil {
		go func() { _ = server.Serve(twin) }() // it ends with the other
	}

	url := urlOf(options.Host, listener.Addr().(*net.TCPAddr))
	logger.Info("serving", "url", url, "database", svc.Driver(), "workers", options.Workers, "version", core.Version, "pid", os.Getpid())
	if withdraw, err := advertise(svc, url); err != nil {
		logger.Warn("routa open will not find this server", "error", err)
	} else {
		defer withdraw()
	}
	if err = options.Ready(url); err != nil {
		stop()
	}
	<-ctx.Done()

	logger.Info("stopping")
	patience, giveUp := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer giveUp()
	if server.Shutdown(patience) != nil {
		logger.Warn("cutting off the requests that are still under way")
		server.Close()
	}
	queue.Close()
	if failure := <-served; !errors.Is(failure, http.ErrServerClosed) {
		return failure
	}
	logger.Info("stopped")
	return err
}

func listen(host string, port int) (net.Listener, error) {
	address := net.JoinHostPort(host, strconv.Itoa(port))
	listener, err := net.Listen("tcp", address)
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, core.Errorf(core.Conflict, "%s is in use, maybe by another routa server. Stop that, or let Routa pick a free port: routa server --port 0", address)
	case err != nil:
		return nil, core.Errorf(core.Invalid, "Cannot %v. Choose another --host or --port", err)
	}
	return listener, nil
}

// urlOf is an address at which the server can be reached from this machine.
func urlOf(host string, bound *net.TCPAddr) string {
	if bound.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port))
}
