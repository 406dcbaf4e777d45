// Floor is a server that does nothing: it answers a health check, and has an echo tool on Routa's MCP
// library. scripts/benchmark links it with every library that Routa imports.
package main

import (
	"context"
	"fmt"
	"log"
	"net"
	"net/http"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func main() {
	tools := mcp.NewServer(&mcp.Implementation{Name: "floor"}, nil)
	tools.AddTool(&mcp.Tool{Name: "echo", InputSchema: map[string]string{"type": "object"}},
		func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(request.Params.Arguments)}}}, nil
		})
	options := &mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true}
	http.Handle("POST /", mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return tools }, options))
	http.HandleFunc("GET /api/health", func(http.ResponseWriter, *http.Request) {})

	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
