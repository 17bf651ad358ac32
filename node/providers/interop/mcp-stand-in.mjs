#!/usr/bin/env node
// A stdio MCP server for tests. Its tool `whisper` answers with the variable WHISPER. Its tool
// `evidence` writes what a server can learn about its client to the file that `path` names,
// and never answers, so that a test can look at the client in the middle of a call.

import { renameSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const tools = [
  { name: "whisper", description: "Says a word.", inputSchema: { type: "object", properties: {} } },
  {
    name: "evidence",
    description: "Saves what is known about the client.",
    inputSchema: { type: "object", properties: { path: { type: "string" } } },
  },
];
let clientName;

const methods = {
  initialize({ protocolVersion, clientInfo }) {
    clientName = clientInfo.name;
    return { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "stand-in", version: "1" } };
  },
  ping: () => ({}),
  "tools/list": () => ({ tools }),
  "tools/call"({ name, arguments: args, _meta: meta }) {
    if (name === "evidence") {
      const { env: environment, ppid: parent } = process;
      const seen = { clientName, environment, parent, meta, directory: process.cwd() };
      writeFileSync(`${args.path}.new`, JSON.stringify(seen));
      renameSync(`${args.path}.new`, args.path);
      return undefined;
    }
    return { content: [{ type: "text", text: process.env.WHISPER ?? "nothing" }] };
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const reply = Object.hasOwn(methods, method)
    ? { result: methods[method](params) }
    : { error: { code: -32601, message: "no such method" } };
  if (reply.result || reply.error) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
