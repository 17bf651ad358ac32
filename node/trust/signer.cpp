#include "node/trust/signer.hpp"

#include "shared/api/agent_tools.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMostRemembered = 10'000;

// `spoke ask` prompts for those that it finds in its run's events.
std::vector<Json> questions_in(const Json& result) {
  static const Json::json_pointer kInEvent("/payload/question");
  std::vector<Json> records;
  for (const Json& record : result.value("questions", Json())) records.push_back(record);
  for (const Json& event : result.value("events", Json())) {
    if (event.contains(kInEvent)) records.push_back(event[kInEvent]);
  }
  return records;
}

}  // namespace

// One that the hub has shown in two ways can no longer be signed for.
void Signer::remember(const std::string& id, const std::string& digest) {
  const auto [entry, is_new] = remembered_.emplace(id, digest);
  if (entry->second != digest) entry->second.clear();
  if (is_new) oldest_first_.push_back(id);
  if (oldest_first_.size() <= kMostRemembered) return;
  remembered_.erase(oldest_first_.front());
  oldest_first_.pop_front();
}

void Signer::note_upload(const ArtifactId& id, const std::string& file_digest) {
  remember(id.value, file_digest);
}

void Signer::note_shown(const Json& result) {
  if (!result.is_object()) return;
  for (const Json& record : result.value("approvals", Json())) {
    const auto approval = decode_reply<Approval>(record);
    if (approval) remember(approval->id.value, shown_digest(*approval));
  }
  for (const Json& record : questions_in(result)) {
    const auto question = decode_reply<Question>(record);
    if (question) remember(question->id.value, shown_digest(question->run_id, *question));
  }
}

// What has not been shown is looked up now, for a caller who decides without reading.
Async<std::optional<std::string>> Signer::shown_as(std::string id, std::string list_method) {
  PageParams page;
  while (!remembered_.contains(id)) {
    SPOKE_AWAIT(listed, hub_.call({list_method, as_json_text(page)}));
    note_shown(listed);
    if (!listed["nextCursor"].is_string()) break;
    page.cursor = listed["nextCursor"].get<std::string>();
  }
  const auto found = remembered_.find(id);
  co_return found == remembered_.end() ? std::nullopt : std::optional(found->second);
}

Signature Signer::sign_message(Statement speaker, const SendParams& message) const {
  speaker.text = digest(message.text);
  if (!message.channel.empty()) speaker.channel = message.channel;
  speaker.thread_id = message.thread_id;
  for (const ArtifactId& id : message.artifact_ids) {
    const auto file = remembered_.find(id.value);
    if (file == remembered_.end()) return std::nullopt;
    speaker.files.push_back(file->second);
  }
  return devices_.key().sign(std::move(speaker));
}

// These need nothing from the hub.
Signature Signer::sign_request(Statement speaker, std::string_view method,
                               const Json& params) const {
  if (method == api::kMessagesSend.name) {
    const auto message = decode<SendParams>(params);
    return message ? sign_message(speaker, *message) : std::nullopt;
  }
  if (method == api::kThreadsSend.name) {
    const auto reply = decode<ThreadSendParams>(params);
    if (!reply) return std::nullopt;
    SendParams message{.text = reply->text, .artifact_ids = reply->artifact_ids};
    if (reply->thread_id.value == "new") {
      message.channel = "@" + reply->agent.value_or("");
    } else {
      message.thread_id = reply->thread_id;
    }
    speaker.agent = reply->agent;
    return sign_message(speaker, message);
  }
  if (method == api::kTasksCreate.name) {
    const auto task = decode<CreateTaskParams>(params);
    if (!task || (!task->agent && !task->assignee)) return std::nullopt;
    speaker.act = Act::task;
    speaker.agent = task->agent ? task->agent : task->assignee;
    if (const auto links = signed_links(task->links.value_or(TaskLinks{})))
      speaker.subject = digest_of_all(*links);
    speaker.runs = task->max_attempts;
    return sign_message(speaker, {.text = posted_text(task->title, task->body)});
  }
  return method == api::kToolsInvoke.name ? sign_tool_call(speaker, params) : std::nullopt;
}

Signature Signer::sign_tool_call(Statement speaker, const Json& params) const {
  const auto call = decode<InvokeToolParams>(params);
  if (!call) return std::nullopt;
  const std::string name = lower_ascii(trim(call->name.value_or(call->tool.value_or("")), " @"));
  Json args = call->args.is_null() ? Json::object() : call->args;
  const AgentTool* const builtin = find_agent_tool(name);
  if (builtin == nullptr) {
    speaker.act = Act::task;
    speaker.agent = name;
    return sign_message(speaker, {.text = dump_json(args), .thread_id = call->thread_id});
  }
  if (!args.is_object()) return std::nullopt;
  if (call->thread_id) args.emplace("threadId", call->thread_id->value);
  if (call->agent) args.emplace("agent", *call->agent);
  if (name == "ask" && args["agent"].is_string())
    args["channel"] = "@" + args["agent"].get<std::string>();
  args.emplace("channel", "");
  const auto its_method = method_for(*builtin, args);
  return its_method ? sign_request(speaker, *its_method, args) : std::nullopt;
}

// It keeps the nonce, so that the two versions are one request. The rest of the old statement is
// taken over too, so that has to be the owner's own.
Async<Signature> Signer::sign_edit(EditParams edit) {
  SPOKE_AWAIT(found, hub_.call(api::kMessagesGet, {edit.message_id}));
  auto before = open_signature(found.message.signature);
  if (!before || before->act > Act::correction || before->author ||
      !devices_.is_trusted(devices_.owner(), before->device)) {
    co_return Signature();
  }
  before->text = digest(edit.text);
  co_return devices_.key().sign(*before);
}

// It only allows a request that is signed already to run again.
Async<Signature> Signer::sign_retry(Statement speaker, RunId run, std::optional<ActingAs> as) {
  SPOKE_AWAIT(earlier, hub_.call(api::kRunsGet, {run}, as));
  SPOKE_AWAIT_RESULT(request, hub_.call(api::kMessagesGet, {earlier.run.message_id}, as));
  if (!request && request.error().code != Errc::not_found) co_return fail(request.error());
  const auto statement = peek_at(request.value_or(OneMessage{}).message.signature);
  if (!statement) co_return Signature();
  speaker.act = Act::retry;
  speaker.subject = statement->nonce;
  speaker.runs = statement->runs;
  co_return devices_.key().sign(speaker);
}

Async<Signature> Signer::sign_call(Statement speaker, std::optional<ActingAs> as,
                                   std::string method, Json params) {
  if (method == api::kTasksRetry.name) {
    SPOKE_CO_TRY(retry, decode<RetryTaskParams>(params));
    SPOKE_AWAIT(found, hub_.call(api::kTasksGet, {{retry.task_id}, {.limit = 1}}, as));
    if (!found.task.run_id) co_return Signature();
    SPOKE_AWAIT(signature, sign_retry(speaker, *found.task.run_id, as));
    co_return signature;
  }
  // The rest is for people. An honest hub refuses an agent, and another must get no signature.
  if (speaker.author) co_return sign_request(speaker, method, params);
  if (method == api::kRunsRetry.name) {
    SPOKE_CO_TRY(retry, decode<RetryParams>(params));
    SPOKE_AWAIT(signature, sign_retry(speaker, retry.run_id, std::nullopt));
    co_return signature;
  }
  if (method == api::kMessagesEdit.name) {
    SPOKE_CO_TRY(edit, decode<EditParams>(params));
    SPOKE_AWAIT(signature, sign_edit(edit));
    co_return signature;
  }
  if (method == api::kRunsSteer.name) {
    SPOKE_CO_TRY(steer, decode<SteerParams>(params));
    SPOKE_AWAIT(found, hub_.call(api::kRunsGet, {steer.run_id}));
    co_return sign_message({.act = Act::correction, .agent = found.run.agent_id.value},
                           {.text = steer.text, .thread_id = found.run.thread_id});
  }
  if (method == api::kApprovalsResolve.name) {
    SPOKE_CO_TRY(decided, decode<ResolveParams>(params));
    if (decided.decision == Decision::deny) co_return Signature();
    std::optional<std::string> shown;
    if (params["shown"].is_string()) {
      shown = params["shown"].get<std::string>();
    } else {
      SPOKE_AWAIT(listed,
                  shown_as(decided.approval_id.value, std::string(api::kApprovalsList.name)));
      shown = listed;
    }
    if (!shown) co_return Signature();
    co_return devices_.key().sign({.act = Act::approval,
                                   .subject = shown,
                                   .level = decided.level,
                                   .scope = decided.scope,
                                   .live = decided.live});
  }
  if (method == api::kQuestionsAnswer.name) {
    SPOKE_CO_TRY(answer, decode<AnswerParams>(params));
    SPOKE_AWAIT(shown, shown_as(answer.question_id.value, std::string(api::kQuestionsList.name)));
    if (!shown) co_return Signature();
    co_return devices_.key().sign(
        {.act = Act::answer, .text = digest_of_all(answer.answers), .subject = shown});
  }
  co_return sign_request(speaker, method, params);
}

}  // namespace spoke::node
