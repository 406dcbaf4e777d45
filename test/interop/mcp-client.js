// Uses Routa's tools through the official client, and prints what it saw. Its argument is an entry of ACP's mcpServers.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const server = JSON.parse(process.argv[1]);
const byName = (pairs) => Object.fromEntries(pairs.map(({ Name, Value }) => [Name, Value]));
const transport = server.Command
  ? new StdioClientTransport({ command: server.Command, args: server.Args, env: byName(server.Env) })
  : new StreamableHTTPClientTransport(new URL(server.URL), { requestInit: { headers: byName(server.Headers) } });

const client = new Client({ name: "routa-interop", version: "1" });
const errors = [];
client.onerror = (error) => errors.push(String(error));
await client.connect(transport);
await client.ping();

const call = async (name, args) => {
  const { content, isError } = await client.callTool({ name, arguments: args });
  return { text: content[0].text, blocks: content.length, isError };
};
const { tools } = await client.listTools();
console.log(
  JSON.stringify({
    server: client.getServerVersion().name,
    tools: tools.map((tool) => tool.name),
    created: await call("create_note", { noteId: "greeting", title: "Greeting", content: "Grüß dich 😀" }),
    read: await call("read_note", { noteId: "greeting" }),
    agents: await call("list_agents"),
    refused: await call("read_note", { noteId: "missing" }),
    unknown: await call("no_such_tool", {}).catch((error) => ({ code: error.code })),
    errors,
  }),
);
await client.close();
