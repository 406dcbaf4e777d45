package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"routa/internal/config"
	"routa/internal/core"
	"routa/internal/server"
	"routa/internal/service"
	"routa/internal/web"
)

func (a *app) openCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "open", Short: "Open the web app in your browser, with a link that logs it in", Args: cobra.NoArgs,
		Example: "  routa open\n  routa open --print --url https://routa.example.com",
	}
	given := c.Flags().String("url", "", "the `address` at which the browser reaches the server (default: the server that runs here)")
	printOnly := c.Flags().Bool("print", false, "print the link, and start no browser; --json does likewise")
	return a.command(c, func(ctx context.Context, _ []string) error {
		if address, err := url.Parse(*given); *given != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
			return usagef("--url must be like https://routa.example.com")
		}
		home, err := config.Home()
		if err != nil {
			return err
		}
		local, found := server.Find(home)
		switch {
		case !found && *given == "":
			return core.Errorf(core.NotFound, "No server is running. Start one with: routa server --open")
		case local.Database == "memory":
			return core.Errorf(core.Conflict, "The server keeps all in memory, where no other command can add a login. Use the link that it printed")
		}
		a.serving = local.Database == "postgres"
		if err := a.open(ctx); err != nil {
			return err
		}
		if found && *given == "" && a.svc.Driver() != local.Database {
			return core.Errorf(core.Conflict, "The server uses %s, and this shell %s. Set DATABASE_URL and ROUTA_DB_DRIVER as they are for the server", local.Database, a.svc.Driver())
		}
		link, err := web.LoginLink(ctx, a.svc, cmp.Or(*given, local.URL))
		if err != nil {
			return err
		}
		if !*printOnly && !a.json {
			link = browse(link)
		}
		return a.show(object{"url": link}, func() string { return linkInWords(link) + "\n" })
	})
}

func linkInWords(link string) string {
	return fmt.Sprintf("This link logs one browser in, within %.0f minutes: %s", service.LinkTerm.Minutes(), link)
}

// browse starts the user's browser if it can, and returns the link to print either way.
func browse(link string) string {
	link += web.Privately
	program := "xdg-open"
	if runtime.GOOS == "darwin" {
		program = "open"
	}
	command := exec.Command(cmp.Or(os.Getenv("BROWSER"), program), link)
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // so that stopping the server does not close the browser
	if command.Start() == nil {
		go func() { _ = command.Wait() }()
	}
	return link
}
