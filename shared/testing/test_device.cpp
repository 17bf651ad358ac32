#include "shared/testing/test_device.hpp"

#include "shared/api/catalogue.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::testing {
namespace {

// Empty if the hub has none, so that the call itself gets the hub's error.
template <class Record>
Record look_up(const Api& api, const std::string& noun, const Json& id) {
  const auto found = api.attempt(noun + "s.get", {{noun + "Id", id}});
  return found ? must(decode<Record>((*found)[noun])) : Record{};
}

template <class Record>
Record pending(const Api& api, const std::string& nouns, const Json& id) {
  for (const Json& record :
       api.attempt(nouns + ".list").value_or(Json::object()).value(nouns, Json())) {
    if (record["id"] == id) return must(decode<Record>(record));
  }
  return {};
}

Statement about_message(const Api& api, Json params) {
  Statement statement{.text = digest(params.value("text", ""))};
  if (params["threadId"].is_string() && params["threadId"] != "new")
    statement.thread_id = ThreadId{params["threadId"]};
  if (params["agent"].is_string()) statement.agent = params["agent"];
  if (params["channel"].is_string()) statement.channel = params["channel"];
  for (const Json& id : params["artifactIds"]) {
    const auto file = look_up<Artifact>(api, "artifact", id);
    statement.files.push_back(file_digest(file.name, file.sha256));
  }
  return statement;
}

Statement about_retry(const Api& api, const RunId& run) {
  const auto request =
      look_up<Message>(api, "message", look_up<Run>(api, "run", run.value).message_id.value);
  const Statement first = peek_at(request.signature).value_or(Statement{});
  return {.act = Act::retry, .subject = first.nonce, .runs = first.runs};
}

std::optional<Statement> statement_for(const Api& api, const std::string& method, Json params) {
  if (method == "messages.send" || method == "threads.send") return about_message(api, params);
  if (method == "messages.edit") {
    auto statement = peek_at(look_up<Message>(api, "message", params["messageId"]).signature);
    if (statement) statement->text = digest(params.value("text", ""));
    return statement;
  }
  if (method == "runs.steer") {
    const auto run = look_up<Run>(api, "run", params["runId"]);
    return Statement{.act = Act::correction,
                     .text = digest(params.value("text", "")),
                     .thread_id = run.thread_id,
                     .agent = run.agent_id.value};
  }
  if (method == "runs.retry") return about_retry(api, {params.value("runId", "")});
  if (method == "tasks.retry")
    return about_retry(api, look_up<Task>(api, "task", params["taskId"]).run_id.value_or(RunId{}));
  if (const auto task = decode<CreateTaskParams>(params); task && method == "tasks.create") {
    return Statement{.act = Act::task,
                     .text = digest(posted_text(task->title, task->body)),
                     .agent = task->agent,
                     .runs = task->max_attempts};
  }
  if (const auto call = decode<InvokeToolParams>(params); call && method == "tools.invoke") {
    return Statement{.act = Act::task,
                     .text = digest(call->args.is_null() ? "{}" : dump_json(call->args)),
                     .thread_id = call->thread_id,
                     .agent = call->name};
  }
  if (const auto allowed = decode<ResolveParams>(params);
      allowed && method == "approvals.resolve") {
    return Statement{
        .act = Act::approval,
        .subject = shown_digest(pending<Approval>(api, "approvals", params["approvalId"])),
        .level = allowed->level,
        .scope = allowed->scope,
        .live = allowed->live};
  }
  if (const auto answer = decode<AnswerParams>(params); answer && method == "questions.answer") {
    const auto question = pending<Question>(api, "questions", params["questionId"]);
    return Statement{.act = Act::answer,
                     .text = digest_of_all(answer->answers),
                     .subject = shown_digest(question.run_id, question)};
  }
  return std::nullopt;
}

}  // namespace

Json TestDevice::with_signature(const Api& api, const std::string& method, Json params) const {
  if (!params.is_object() || params.contains("signature")) return params;
  if (const auto statement = statement_for(api, method, params))
    params["signature"] = key_.sign(*statement);
  return params;
}

Api open_link(const std::string& hub_url, const std::string& link) {
  InviteLink parsed = must(parse_invite(link));
  const LinkMaker maker = std::exchange(parsed.maker, std::nullopt).value_or(LinkMaker{});
  const auto device = std::make_shared<TestDevice>();
  Api api{hub_url,
          Api{hub_url}.call("invites.accept", {{"invite", format_invite(parsed)}})["token"],
          device};
  api.call("devices.register",
           encode(RegisterDeviceParams{
               {device->key().id()},
               Pairing{maker.device, pairing_proof(maker.secret, device->key().id())},
               {device->key().sign({.act = Act::vouch, .subject = maker.device.value})}}));
  return api;
}

}  // namespace spoke::testing
