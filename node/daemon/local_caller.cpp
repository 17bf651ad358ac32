#include "node/daemon/local_caller.hpp"

#include "node/runs/upload.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/content.hpp"

namespace spoke::node {
namespace {

// A terminal calls as its agent, even in a request's turn. Then `woken_by` is that request's run.
const Execution* run_of_turn(const LocalCaller& caller) {
  if (!caller.as || !caller.as->woken_by) return caller.run();
  const Execution* const live = caller.workspace->runner().find(*caller.as->woken_by);
  return live != nullptr && live->run().agent_id == caller.as->agent_id ? live : nullptr;
}

void note_upload(Signer& signer, const Json& params, const Json& result) {
  const auto upload = decode<UploadParams>(params);
  const auto stored = decode_reply<OneArtifact>(result);
  if (!upload || !stored) return;
  Sha256 hash;
  hash.add(from_base64(upload->data).value_or(""));
  signer.note_upload(stored->artifact.id, file_digest(upload->name, hash.hex()));
}

}  // namespace

Execution* LocalCaller::run() const {
  return as && as->run_id ? workspace->runner().find(*as->run_id) : nullptr;
}

Result<LocalAgent> LocalCaller::agent() const {
  const PrincipalId id =
      run() ? run()->run().agent_id : as.value_or(ActingAs{}).agent_id.value_or(PrincipalId{});
  return workspace->agents().find(id.value);
}

Statement LocalCaller::speaker() const {
  if (!as) return {};
  if (const Execution* const turn = run_of_turn(*this)) return turn->speaker();
  // A run that has ended speaks for nobody. An open session speaks for its owner.
  if (as->run_id) return {.author = PrincipalId{}, .chain = {""}};
  return {.author = as->agent_id.value_or(PrincipalId{})};
}

SendParams signed_by(const LocalCaller& caller, SendParams params,
                     const std::optional<std::string>& addressee) {
  SendParams as_typed = params;
  if (addressee) as_typed.channel = "@" + *addressee;
  params.signature = caller.workspace->signer().sign_message(caller.speaker(), as_typed);
  return params;
}

Async<Json> forward_call(LocalCaller caller, std::string method, Json params) {
  if (caller.as && (method == api::kArtifactsUpload.name || method == api::kArtifactsBegin.name ||
                    method == api::kArtifactsAppend.name)) {
    co_return fail(Errc::forbidden, "an agent can attach only files inside its own directory",
                   "name one with `spoke send --attach`");
  }
  if (method == api::kNodesAttach.name || method == api::kEventsSubscribe.name) {
    co_return fail(Errc::invalid_request, method + " needs a WebSocket of its own",
                   "to follow the log from here, use events.list with `waitMs`");
  }
  HubClient& hub = caller.workspace->hub();
  Signer& signer = caller.workspace->signer();
  SPOKE_AWAIT(signature, signer.sign_call(caller.speaker(), caller.as, method, params));
  if (signature) params["signature"] = *signature;
  if (method == api::kApprovalsResolve.name && params.is_object()) params.erase("shown");
  const HubCall request{method, as_json_text(params), caller.as};
  std::shared_ptr<void> waiting;
  const bool waits_for_run = method == api::kRunsWait.name || method == api::kToolsWait.name ||
                             (method == api::kRunsEvents.name && params.contains("waitMs"));
  if (Execution* const run = caller.run()) {
    run->on_reading();
    if (waits_for_run || method == api::kToolsInvoke.name) waiting = run->waiting();
  }
  if (const Execution* const waiter = waits_for_run ? run_of_turn(caller) : nullptr) {
    const ActingAs as{.run_id = waiter->run().id};
    hub.call({std::string(api::kRunsAwait.name), request.params, as}).then([](const Result<Json>&) {
    });
  }
  SPOKE_AWAIT_RESULT(result, hub.call(request));
  if (result && !caller.as) signer.note_shown(*result);
  if (result && method == api::kArtifactsUpload.name) note_upload(signer, params, *result);
  co_return result;
}

Async<Json> send_by_outbox(const LocalCaller& caller, const LocalSendParams& params) {
  return Async<Json>([caller, params](const Link::Done& done) {
    const auto tell = [caller, done, uploads = params.artifact_ids](const Result<Json>& sent) {
      if (!sent) discard_uploads(caller.workspace->hub(), caller.as, uploads);
      done(sent);
    };
    const auto stored = caller.workspace->outbox().send(
        {signed_by(caller, params, params.agent), caller.as, conversation_of(params.channel)},
        tell);
    if (!stored) tell(fail(stored.error()));
  });
}

}  // namespace spoke::node
