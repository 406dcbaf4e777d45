package cli

import (
	"routa/internal/acp"
	"routa/internal/service"
)

// ServeTools serves the agents' tools for another program that hosts runs. Started with arguments,
// that program must call Main, since it is the tools' stdio bridge too.
func ServeTools(svc *service.Service) (tools acp.Tools, stop func(), err error) {
	return (&app{svc: svc}).serveTools()
}
