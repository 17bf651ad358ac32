#include "node/daemon/speaker.hpp"

#include "node/daemon/uploads.hpp"
#include "node/runs/upload.hpp"

namespace spoke::node {

void speak(const Speaker& speaker, const std::string& method, const Json& params,
           const Link::Done& done) {
  Workspace& workspace = *speaker.workspace;
  if (method == "local.send") {
    auto message = decode<SendParams>(params);
    if (!message) return done(fail(message.error()));
    const auto tell = [speaker, done, uploads = message->artifact_ids](const Result<Json>& sent) {
      if (!sent) discard_uploads(speaker.workspace->hub(), speaker.as, uploads);
      done(sent);
    };
    return workspace.outbox().send(std::move(*message), speaker.as, tell);
  }
  if (method == "local.upload") return upload_files(speaker, params, done);
  if (speaker.as && (method == "artifacts.upload" || method == "artifacts.begin" ||
                     method == "artifacts.append")) {
    return done(fail(Errc::forbidden, "an agent can attach only files inside its own directory",
                     "name one with `spoke send --attach`"));
  }
  if (speaker.as && method.starts_with("local.")) {
    return done(fail(Errc::forbidden, "only the machine's owner can do this; an agent cannot"));
  }
  if (method == "nodes.attach" || method == "events.subscribe") {
    return done(fail(Errc::invalid_request, method + " needs a WebSocket of its own",
                     "to follow the log from here, use events.list with `waitMs`"));
  }

  std::shared_ptr<void> waiting;
  Execution* run =
      speaker.as && speaker.as->run_id ? workspace.runner().find(*speaker.as->run_id) : nullptr;
  if (run) run->on_reading();
  const bool waits_for_run = method == "runs.wait" || method == "tools.wait" ||
                             (method == "runs.events" && params.contains("waitMs"));
  if (run && (waits_for_run || method == "tools.invoke")) waiting = run->waiting();
  if (run && waits_for_run) {
    workspace.hub().call({"runs.await", params, speaker.as}, [](const Result<Json>&) {});
  }
  workspace.hub().call({method, params, speaker.as},
                       [done, waiting](Result<Json> result) { done(std::move(result)); });
}

}  // namespace spoke::node
