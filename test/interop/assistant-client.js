// Takes a goal to its end over `routa mcp` with the official client, whose user approves in a dialog, and prints what it saw.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const client = new Client({ name: "routa-interop", version: "1" }, { capabilities: { elicitation: {} } });
const dialogs = [];
client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  dialogs.push(params.message);
  return { action: "accept", content: { approve: true } };
});
await client.connect(new StdioClientTransport({ ...JSON.parse(process.argv[1]), args: ["mcp"] }));

const progress = [];
const call = async (name, args) => {
  const { content, isError } = await client.callTool({ name, arguments: args }, undefined, { onprogress: ({ message }) => progress.push(message) });
  if (isError) throw new Error(content[0].text);
  return JSON.parse(content[0].text);
};
const { runId } = await call("start_run", { goal: "Build the sample" });
const stops = [await call("follow_run", { runId })];
await call("reply_to_run", { runId, text: "In blue" });
stops.push(await call("follow_run", { runId }));
await call("present_plan", { runId });
stops.push(await call("follow_run", { runId }));
const read = async (part) => (await call("read_run", { runId, part })).text;
console.log(JSON.stringify({ stops, dialogs, progress, report: await read("report"), diff: await read("diff") }));
await client.close();
