// Floor is a server that does nothing: it answers a health check, and has an echo tool on Routa's MCP
// library. scripts/benchmark links it with every library that Routa imports.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func main() {
	tools := server.NewMCPServer("floor", "1")
	tools.AddTool(mcp.NewTool("echo"), func(_ context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return mcp.NewToolResultText(string(request.Params.RawArguments)), nil
	})
	http.Handle("POST /", server.NewStreamableHTTPServer(tools, server.WithStateLess(true)))
	http.HandleFunc("GET /api/health", func(http.ResponseWriter, *http.Request) {})

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
