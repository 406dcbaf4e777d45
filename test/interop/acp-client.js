// Takes a goal to its end with the official client, loads the session in a new process, and prints what it saw.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";

const { command, env, cwd } = JSON.parse(process.argv[1]);
console.error = (...complaint) => {
  console.log(...complaint); // the client only logs an update that breaks its schema
  process.exit(1);
};

/** Starts the agent for one piece of work, and returns its result with the updates that came. */
async function withAgent(work) {
  const child = spawn(command, ["acp"], { env, stdio: ["pipe", "pipe", "inherit"] });
  const updates = [];
  const asked = [];
  const { agent } = acp
    .client({ name: "routa-interop" })
    .onNotification("session/update", ({ params }) => void updates.push(params.update))
    .onRequest("session/request_permission", ({ params }) => {
      asked.push(params.toolCall);
      return { outcome: { outcome: "selected", optionId: params.options.find(({ kind }) => kind === "allow_once").optionId } };
    })
    .connect(acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  await agent.request("initialize", { protocolVersion: acp.PROTOCOL_VERSION });
  const result = await work(agent);
  child.stdin.end();
  const [exitCode] = await once(child, "close");
  return { ...result, updates, asked, exitCode };
}

const live = await withAgent(async (agent) => {
  const { sessionId } = await agent.request("session/new", { cwd, mcpServers: [] });
  const say = (text) => agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
  await say("Build the sample");
  return { sessionId, ...(await say("In blue")) };
});
const loaded = await withAgent(async (agent) => {
  const [{ sessionId }] = (await agent.request("session/list", { cwd })).sessions;
  await agent.request("session/load", { sessionId, cwd, mcpServers: [] });
  return { sessionId };
});
console.log(JSON.stringify({ live, loaded }));
