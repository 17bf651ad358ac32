// Added by `spoke setup`, and removed by `spoke setup --remove`.
//
// Lets Spoke put a request into the session that this terminal shows. It listens on a socket in
// Spoke's private directory, starts no program, and does nothing until it is called.

import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";

const SOCKETS = "SPOKE_SOCKET_DIRECTORY";

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code !== "ESRCH";
  }
}

function prepareSocket() {
  try {
    mkdirSync(SOCKETS, { mode: 0o700 });
  } catch (error) {
    if (error.code !== "EEXIST") throw error;
  }
  for (const name of readdirSync(SOCKETS)) {
    const pid = Number.parseInt(name);
    if (pid === process.pid || !isRunning(pid)) rmSync(join(SOCKETS, name), { force: true });
  }
  return join(SOCKETS, `${process.pid}.sock`);
}

// The agent and model that the person has chosen. Plugins are not given these, and without them a
// prompt would run as `build` and switch the terminal out of `plan`.
async function watchChoices(api) {
  const { getOwner } = await import("solid-js");
  let contexts = {};
  api.slots.register({
    slots: {
      app() {
        contexts = getOwner()?.context ?? {};
        return null;
      },
    },
  });
  return () => {
    const local = Object.getOwnPropertySymbols(contexts)
      .map((key) => contexts[key])
      .find((each) => each?.agent?.current && each.model?.current);
    if (!local) throw new Error("this version of OpenCode does not show which agent is chosen");
    return {
      agent: local.agent.current()?.name,
      model: local.model.current(),
      variant: local.model.variant?.current(),
    };
  };
}

function methods(api, choices) {
  const { state, client, route } = api;
  const strictly = { throwOnError: true };
  let turn;

  const isBusy = (id) => (state.session.status(id)?.type ?? "idle") !== "idle";
  const textOf = (message) =>
    state
      .part(message.id)
      .filter((part) => part.type === "text" && !part.synthetic)
      .map((part) => part.text)
      .join("");

  // To compact a session, OpenCode adds a prompt, and then another that continues or repeats ours.
  // A message's parts come after it, and until then it could be any of these.
  function isPersons(message) {
    const parts = state.part(message.id);
    if (message.role !== "user" || parts.length === 0) return false;
    const compacts = (part) => part.type === "compaction" || part.metadata?.compaction_continue;
    return !parts.some(compacts) && textOf(message) !== turn.first.text;
  }

  // While a subagent's session is on screen, its parent is the one that takes prompts.
  function shownSession() {
    let id = route.current.name === "session" ? route.current.params.sessionID : undefined;
    while (id && state.session.get(id)?.parentID) id = state.session.get(id).parentID;
    return id;
  }

  return {
    look() {
      choices();
      const session = shownSession();
      const directory = (session && state.session.get(session)?.directory) || state.path.directory;
      return { session, directory, busy: !state.ready || (!!session && isBusy(session)) };
    },

    async submit({ mark, text }) {
      const prompt = { ...choices(), parts: [{ type: "text", text }] };
      let sessionID = shownSession();
      if (!sessionID) {
        sessionID = (await client.session.create({}, strictly)).data.id;
        route.navigate("session", { sessionID });
      }
      turn = { sessionID, mark, earlier: new Set(state.session.messages(sessionID).map((each) => each.id)) };
      await client.session.promptAsync({ sessionID, ...prompt }, strictly);
      return {};
    },

    // The messages from the submitted one on.
    follow() {
      const all = state.session
        .messages(turn.sessionID)
        .filter((each) => !turn.earlier.has(each.id))
        .map((each) => ({ ...each, text: textOf(each) }));
      turn.first ??= all.find((each) => each.role === "user" && each.text.includes(turn.mark));
      const since = turn.first ? all.filter((each) => each.time.created >= turn.first.time.created) : [];
      return {
        busy: isBusy(turn.sessionID),
        messages: since.map((each) => ({ ...each, isPersons: isPersons(each) })),
      };
    },

    async abort() {
      await client.session.abort({ sessionID: turn.sessionID }, strictly);
      return {};
    },
  };
}

async function serve(api) {
  const served = methods(api, await watchChoices(api));
  const server = createServer(async (request, response) => {
    try {
      const params = await json(request);
      response.end(JSON.stringify(await served[request.url.slice(1)](params)));
    } catch (error) {
      response.end(JSON.stringify({ error: String(error?.message ?? "OpenCode refused it") }));
    }
  });
  server.on("error", () => server.close());
  server.listen(prepareSocket()).unref();
  api.lifecycle.onDispose(() => void server.close());
}

// Whatever goes wrong here, OpenCode goes on as it would without Spoke.
export default { id: "spoke", tui: (api) => serve(api).catch(() => {}) };
