// Drives Spoke's MCP server with the official clients and the conformance suite.
//
//   mcp-clients.mjs old|new http|stdio     prints the name that the tool `register` returns
//   mcp-clients.mjs conformance REVISION SCENARIO...
//
// MCP_URL and MCP_TOKEN say where the HTTP server is.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { fileURLToPath } from "node:url";

const url = process.env.MCP_URL;
const authorization = `Bearer ${process.env.MCP_TOKEN}`;
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

async function load(style) {
  const modules =
    style === "old"
      ? ["sdk/client/index.js", "sdk/client/stdio.js", "sdk/client/streamableHttp.js"]
      : ["client", "client/stdio"];
  const parts = await Promise.all(modules.map((name) => import(`@modelcontextprotocol/${name}`)));
  return Object.assign({}, ...parts);
}

async function callTool(style, transport) {
  const sdk = await load(style);
  const options = style === "new" ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {};
  const client = new sdk.Client({ name: "sdk", version: "1" }, options);
  await client.connect(
    transport === "http"
      ? new sdk.StreamableHTTPClientTransport(new URL(url), {
          requestInit: { headers: { authorization } },
        })
      : new sdk.StdioClientTransport({ command: "spoke", args: ["mcp"], env: process.env }),
  );
  const { tools } = await client.listTools();
  const tool = tools.find(({ name }) => name === "register");
  const result = await client.callTool({ name: tool.name, arguments: {} });
  console.log(JSON.parse(result.content[0].text).agent.name);
  await client.close();
}

// The suite cannot send a token, so this adds it and passes all else on as it came.
async function conform(revision, scenarios) {
  const proxy = createServer((incoming, outgoing) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, authorization } };
    incoming.pipe(
      request(url, options, (answer) => {
        answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
      }),
    );
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  let failures = 0;
  for (const scenario of scenarios) {
    const command = [
      ...[beside("node_modules/.bin/conformance"), "server", "--scenario", scenario],
      ...["--url", `http://127.0.0.1:${proxy.address().port}/mcp`, "--spec-version", revision],
      ...["--expected-failures", beside("mcp-out-of-scope.yml")],
    ];
    const [code] = await once(spawn(process.execPath, command, { stdio: "inherit" }), "exit");
    if (code !== 0) failures += 1;
  }
  process.exit(failures);
}

const [what, ...rest] = process.argv.slice(2);
await (what === "conformance" ? conform(rest[0], rest.slice(1)) : callTool(what, rest[0]));
