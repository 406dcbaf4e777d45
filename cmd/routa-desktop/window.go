//go:build desktop

package main

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"

	"github.com/wailsapp/wails/v3/pkg/application"
	"github.com/wailsapp/wails/v3/pkg/events"
)

//go:embed icon.png
var icon []byte

// outsideLinks hands a link to another site to receive: the window has no address bar, and no way back.
const outsideLinks = `addEventListener("click", (event) => {
  const link = event.target.closest?.("a[href]");
  if (!link || link.origin === location.origin) return;
  event.preventDefault();
  webkit.messageHandlers.external.postMessage(link.href);
});`

// window is the application, with its one window.
type window struct {
	home  string
	app   *application.App
	shown atomic.Pointer[view]
}

// view is the open window, and the server that it shows.
type view struct {
	*application.WebviewWindow
	url string
}

// newWindow ends the process if this database has a window already, and brings that to the front.
func newWindow(home string) *window {
	w := &window{home: home}
	w.app = application.New(application.Options{
		Name: "Routa", Icon: icon, DisableDefaultSignalHandler: true,
		ErrorHandler: func(err error) { fmt.Fprintln(os.Stderr, "routa-desktop:", err) }, // a production build would say nothing
		Linux:        application.LinuxOptions{ProgramName: "routa-desktop"},
		Mac:          application.MacOptions{ApplicationShouldTerminateAfterLastWindowClosed: true},
		SingleInstance: &application.SingleInstanceOptions{
			UniqueID:               fmt.Sprintf("routa.desktop.db%.8x", sha256.Sum256([]byte(os.Getenv("ROUTA_DB_PATH")))),
			OnSecondInstanceLaunch: func(application.SecondInstanceData) { w.raise("") },
		},
		RawMessageHandler: func(_ application.Window, message string, _ *application.OriginInfo) { w.receive(message) },
	})
	return w
}

// run serves until the window closes or a signal comes. Either way the runs are checkpointed first.
func (w *window) run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a reader of the log that leaves must not end the runs

	var failure error
	stopped := make(chan struct{})
	w.app.Event.OnApplicationEvent(events.Common.ApplicationStarted, func(*application.ApplicationEvent) {
		w.app.OnShutdown(func() {
			stop()
			<-stopped
		})
		err := w.serve(ctx)
		if ctx.Err() == nil {
			failure = err
		}
		close(stopped)
		if failure != nil { // whoever started it from a launcher sees no stderr
			slog.Error("cannot serve", "error", failure)
			w.app.Dialog.Error().SetTitle("Routa cannot run").SetMessage(failure.Error()).Show()
		}
		w.app.Quit()
	})
	if err := w.app.Run(); err != nil {
		return err
	}
	<-stopped
	return failure
}

func (w *window) open(url, loginLink string) {
	w.shown.Store(&view{url: url, WebviewWindow: w.app.Window.NewWithOptions(application.WebviewWindowOptions{
		Title: "Routa", URL: loginLink, JS: outsideLinks, Width: 1280, Height: 820, MinWidth: 360, MinHeight: 480,
	})})
}

// raise brings the window to the front, at a page if path is not empty.
func (w *window) raise(path string) {
	if shown := w.shown.Load(); shown != nil {
		if path != "" {
			shown.SetURL(shown.url + path)
		}
		shown.UnMinimise()
		shown.Focus()
	}
}

func (w *window) receive(link string) {
	if strings.HasPrefix(link, "https://") || strings.HasPrefix(link, "http://") {
		if err := w.app.Browser.OpenURL(link); err != nil {
			slog.Warn("cannot open the browser", "error", err)
		}
	}
}
