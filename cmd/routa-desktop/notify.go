//go:build desktop

package main

import (
	"context"
	"html"
	"log/slog"
	"net/url"
	"runtime"
	"time"

	"github.com/wailsapp/wails/v3/pkg/application"
	"github.com/wailsapp/wails/v3/pkg/services/notifications"

	"routa/internal/core"
	"routa/internal/service"
)

const inboxInterval = time.Second

// announceNeeds sends one notification for each thing that begins to wait for the user, until ctx ends.
func (w *window) announceNeeds(ctx context.Context, svc *service.Service) {
	// It is not registered with the application, which would let pages call it, and fail where nothing shows notifications.
	notifier := notifications.New()
	if err := notifier.ServiceStartup(ctx, application.ServiceOptions{}); err != nil {
		slog.Warn("there will be no notifications", "error", err)
		return
	}
	notifier.OnNotificationResponse(func(result notifications.NotificationResult) {
		if runID, ok := result.Response.UserInfo["runId"].(string); ok && result.Response.ActionIdentifier == notifications.DefaultActionIdentifier {
			w.raise("/runs/" + url.PathEscape(runID))
		}
	})
	go notifier.RequestNotificationAuthorization() //nolint:errcheck // macOS asks the user; a refusal shows when one is sent

	var known map[string]bool // nil at first: what waited before the window opened is on its first page
	for tick := time.Tick(inboxInterval); ctx.Err() == nil; {
		if inbox, err := svc.Inbox(ctx); err == nil {
			waiting := map[string]bool{}
			for _, need := range inbox {
				notification := notificationOf(need)
				if waiting[notification.ID] = true; known != nil && !known[notification.ID] {
					if err := notifier.SendNotification(notification); err != nil {
						slog.Warn("cannot notify", "error", err)
					}
				}
			}
			known = waiting
		}
		select {
		case <-ctx.Done():
		case <-tick:
		}
	}
}

func notificationOf(need service.Waiting) notifications.NotificationOptions {
	body := core.Clip(core.OneLine(need.Text), 200)
	if runtime.GOOS == "linux" { // its notifications read markup
		body = html.EscapeString(body)
	}
	return notifications.NotificationOptions{
		ID: string(need.Kind) + need.ID, Title: "Routa: " + core.Clip(core.OneLine(need.Run.Prompt), 60), Body: body, Data: map[string]any{"runId": need.Run.ID},
	}
}
