// The official TypeScript client. It reads a list of visits as JSON, and prints what each one saw.
// A visit has a `server` (a URL, or a command as a list), an `era`, and `calls` to make.
import { json } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const timeout = 180_000;

async function visit({ server, era, calls }) {
  const client = new Client(
    { name: "weir-tests", version: "1" },
    { capabilities: { sampling: {}, elicitation: {} }, versionNegotiation: { mode: era } },
  );
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { name: "Ada" } }));
  client.setRequestHandler("sampling/createMessage", () => ({
    role: "assistant",
    model: "scripted",
    content: { type: "text", text: "A scripted answer." },
  }));
  await client.connect(
    Array.isArray(server)
      ? new StdioClientTransport({ command: server[0], args: server.slice(1), env: process.env })
      : new StreamableHTTPClientTransport(new URL(server)),
    { timeout },
  );
  const { tools } = await client.listTools(undefined, { timeout });
  const seen = { version: client.getNegotiatedProtocolVersion(), tools, results: [] };
  for (const [name, args] of calls) {
    seen.results.push(await client.callTool({ name, arguments: args }, { timeout }));
  }
  await client.close();
  return seen;
}

const seen = [];
for (const each of await json(process.stdin)) seen.push(await visit(each));
console.log(JSON.stringify(seen));
