#include "node/daemon/local_caller.hpp"

#include "node/daemon/attach_files.hpp"
#include "node/runs/upload.hpp"

namespace spoke::node {

void forward_call(const LocalCaller& caller, const std::string& method, const Json& params,
                  const Link::Done& done) {
  Workspace& workspace = *caller.workspace;
  if (method == "local.send") {
    auto message = decode<SendParams>(params);
    if (!message) return done(fail(message.error()));
    const auto tell = [caller, done, uploads = message->artifact_ids](const Result<Json>& sent) {
      if (!sent) discard_uploads(caller.workspace->hub(), caller.as, uploads);
      done(sent);
    };
    return workspace.outbox().send(std::move(*message), caller.as, tell);
  }
  if (method == "local.upload") return upload_files(caller, params, done);
  if (caller.as && (method == "artifacts.upload" || method == "artifacts.begin" ||
                    method == "artifacts.append")) {
    return done(fail(Errc::forbidden, "an agent can attach only files inside its own directory",
                     "name one with `spoke send --attach`"));
  }
  if (caller.as && method.starts_with("local.")) {
    return done(fail(Errc::forbidden, "only the machine's owner can do this; an agent cannot"));
  }
  if (method == "nodes.attach" || method == "events.subscribe") {
    return done(fail(Errc::invalid_request, method + " needs a WebSocket of its own",
                     "to follow the log from here, use events.list with `waitMs`"));
  }

  std::shared_ptr<void> waiting;
  Execution* run =
      caller.as && caller.as->run_id ? workspace.runner().find(*caller.as->run_id) : nullptr;
  if (run) run->on_reading();
  const bool waits_for_run = method == "runs.wait" || method == "tools.wait" ||
                             (method == "runs.events" && params.contains("waitMs"));
  if (run && (waits_for_run || method == "tools.invoke")) waiting = run->waiting();
  if (run && waits_for_run) {
    workspace.hub().call({"runs.await", params, caller.as}, [](const Result<Json>&) {});
  }
  workspace.hub().call({method, params, caller.as},
                       [done, waiting](Result<Json> result) { done(std::move(result)); });
}

}  // namespace spoke::node
