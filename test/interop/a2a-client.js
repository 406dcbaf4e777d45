// Takes a goal through a question and a plan to its end with the official client, and prints what it saw.
import { SendMessageRequest, StreamResponse, Task } from "@a2a-js/sdk";
import { ClientFactory } from "@a2a-js/sdk/client";

const [url, token] = process.argv.slice(1);
const options = { serviceParameters: { Authorization: `Bearer ${token}` } };
const client = await new ClientFactory().createFromUrl(url);
const request = (text, taskId) =>
  SendMessageRequest.fromJSON({ message: { messageId: crypto.randomUUID(), role: "ROLE_USER", taskId, parts: [{ text }] } });

const question = await client.sendMessage(request("Build the sample"), options);
const plan = await client.sendMessage(request("In blue", question.id), options);
const events = [];
for await (const event of client.sendMessageStream(request("Approve.", question.id), options)) {
  events.push(StreamResponse.toJSON(event));
}
const done = await client.getTask({ id: question.id }, options);
const listed = await client.listTasks({ status: done.status.state }, options);
await client.listTasks({}, options);
console.log(
  JSON.stringify({
    tasks: [question, plan, done, ...listed.tasks].map(Task.toJSON),
    events,
    refusal: await client.cancelTask({ id: done.id }, options).catch((error) => error.name),
  }),
);
