// Package cli is the command line: it reads arguments, calls the service, and prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/jsonout"
	"routa/internal/orchestrator"
	"routa/internal/service"
	"routa/internal/term"
)

// exitCode, as an error, ends a command that has said all there is to say.
type exitCode int

const (
	exitFailed      exitCode = 1
	exitUsage       exitCode = 2
	exitWaiting     exitCode = 3
	exitInterrupted exitCode = 130
)

func (c exitCode) Error() string { return fmt.Sprint("exit code ", int(c)) }

// usageError is a mistake in the command line itself.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// app is what all commands share.
type app struct {
	json    bool
	serving bool // DATABASE_URL alone selects Postgres
	stdout  io.Writer
	stderr  io.Writer
	svc     *service.Service
	began   bool // cobra has accepted the command line
	printed bool // stdout holds its JSON
}

// Main runs the command line, and returns the exit code.
func Main() int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	// A double press still stops in good order. A later signal ends the process at once, which a run survives.
	context.AfterFunc(ctx, func() { time.AfterFunc(2*time.Second, stop) })

	a := &app{stdout: term.Writer(os.Stdout), stderr: term.Writer(os.Stderr)}
	command, err := a.rootCommand().ExecuteContextC(ctx)
	if a.svc != nil {
		a.svc.Close()
	}
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return int(exitInterrupted)
	}

	fmt.Fprintln(a.stderr, term.Bad.Render("routa:"), term.Safe(err.Error()))
	if a.json && !a.printed {
		_ = a.printJSON(object{"error": err.Error()}) // stderr has it too
	}
	if _, misused := errors.AsType[usageError](err); misused || !a.began {
		fmt.Fprintf(a.stderr, "See: %s --help\n", command.CommandPath())
		return int(exitUsage)
	}
	return int(exitFailed)
}

// action is the work of a command.
type action func(ctx context.Context, args []string) error

// command completes a command that needs no database.
func (a *app) command(c *cobra.Command, do action) *cobra.Command {
	if c.Args != nil {
		c.Args = explainCount(c.Args)
	}
	c.RunE = func(c *cobra.Command, args []string) error {
		a.began = true
		return do(c.Context(), args)
	}
	return c
}

// databaseCommand completes a command that uses a.svc.
func (a *app) databaseCommand(c *cobra.Command, do action) *cobra.Command {
	return a.command(c, func(ctx context.Context, args []string) error {
		if err := a.open(ctx); err != nil {
			return err
		}
		return do(ctx, args)
	})
}

// group is a command that only holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	c := &cobra.Command{Use: name, Short: short, Args: onlyCommands, RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	c.AddCommand(commands...)
	return c
}

func (a *app) open(ctx context.Context) error {
	home, err := config.Home()
	if err != nil {
		return err
	}
	database, err := service.DatabaseFromEnv(home, a.serving)
	if err != nil {
		return err
	}
	a.svc, err = OpenService(ctx, home, database)
	return err
}

// OpenService opens a service that can clean up after the runs which it cancels.
func OpenService(ctx context.Context, home string, database service.Database) (*service.Service, error) {
	svc, err := service.Open(ctx, home, database)
	if err == nil {
		svc.UseCleaner(orchestrator.CleanUp)
	}
	return svc, err
}

type object = map[string]any

func (a *app) printJSON(value any) error {
	a.printed = true
	return jsonout.Write(os.Stdout, value)
}

// show prints a command's result: as JSON for a script, or as text for a person.
func (a *app) show(value any, text func() string) error {
	if a.json {
		return a.printJSON(value)
	}
	_, err := io.WriteString(a.stdout, text())
	return err
}

// progress is where a command says what is going on.
func (a *app) progress() io.Writer {
	if a.json {
		return a.stderr
	}
	return a.stdout
}

// readText reads a file, or with "-" stdin, and stops soon after the limit.
func readText(name string) (string, error) {
	file := os.Stdin
	if name != "-" {
		var err error
		if file, err = os.Open(name); err != nil {
			return "", err
		}
		defer file.Close()
	}
	text, err := io.ReadAll(io.LimitReader(file, core.MaxTextBytes+1))
	if err == nil && len(text) > core.MaxTextBytes {
		err = core.Errorf(core.Invalid, "%s is too large: the limit is %d bytes. Shorten or split it", file.Name(), core.MaxTextBytes)
	}
	return string(text), err
}

// textOrStdin returns an argument, or stdin if it is "-".
func textOrStdin(argument string) (string, error) {
	if argument == "-" {
		return readText("-")
	}
	return argument, nil
}
