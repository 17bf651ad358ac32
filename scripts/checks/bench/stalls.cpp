#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "scripts/checks/bench/backlog.hpp"
#include "scripts/checks/bench/load.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_database.hpp"

// How long one call keeps another person's send waiting, on a hub that has stored a great deal.
namespace spoke::bench {
namespace {

using testing::must;
using testing::WsClient;

constexpr std::int64_t kPieceBytes = 512 * kKiB;

// Someone else sends one message after another, and each call is blamed for the slowest meanwhile.
class Bystander {
 public:
  explicit Bystander(const testing::Api& sender) : thread_([this, sender] { send(sender); }) {}
  Bystander(const Bystander&) = delete;
  Bystander& operator=(const Bystander&) = delete;

  ~Bystander() {
    stopping_ = true;
    thread_.join();
  }

  void blame(const std::string& what, const std::function<void()>& work) {
    await_a_send();
    slowest_ = 0;
    work();
    await_a_send();
    delays[what] = std::max(delays[what], slowest_.load());
  }

  Json call(WsClient& client, const std::string& method, const Json& params = Json::object(),
            const Json& as = nullptr) {
    Json result;
    blame(method, [&] { result = client.call(method, params, as); });
    return result;
  }

  std::map<std::string, double> delays;

 private:
  void send(const testing::Api& sender) {
    WsClient client(sender);
    for (; !stopping_; ++sent_) {
      const double delay = seconds_taken(
          [&] { client.call("messages.send", {{"channel", "c1"}, {"text", "meanwhile"}}); });
      slowest_ = std::max(slowest_.load(), delay);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  void await_a_send() const {
    for (const int before = sent_; sent_ == before;)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  std::atomic<bool> stopping_ = false;
  std::atomic<int> sent_ = 0;
  std::atomic<double> slowest_ = 0;
  std::thread thread_;
};

void read_everything(Bystander& other, Backlog& hub) {
  const Json page{{"channel", "general"},
                  {"limit", 1000},
                  {"expand", true},
                  {"after", 0},
                  {"threadId", hub.thread}};
  for (const std::string noun :
       {"agents",  "approvals", "artifacts", "audit",    "channels", "events",   "inbox",
        "invites", "keys",      "members",   "messages", "nodes",    "runs",     "sessions",
        "tasks",   "threads",   "tools",     "unread",   "usage",    "questions"}) {
    other.call(hub.admin, noun + ".list", page);
  }
  other.call(hub.admin, "threads.get", page);
  for (const char* query : {"the", "nosuchword", "a b c", "%%%"}) {
    other.call(hub.admin, "messages.search", {{"query", query}});
    for (const char* tool : {"search", "inbox"})
      other.call(hub.admin, "tools.invoke", {{"name", tool}, {"args", {{"query", query}}}});
  }
  for (const char* method : {"hub.status", "hub.identify", "instructions.get", "channels.get",
                             "members.get", "agents.get", "unread.mentions", "audit.access"}) {
    other.call(hub.admin, method,
               {{"nonce", "n"}, {"channel", "c0"}, {"member", "owner"}, {"agent", "stuck"}});
  }
  WsClient follower(hub.owner);
  other.call(follower, "events.subscribe");
  other.call(follower, "nodes.attach");
}

void post_a_large_file(Bystander& other, Backlog& hub) {
  const Json id = other.call(hub.admin, "artifacts.begin", {{"name", "large"}})["artifactId"];
  const std::string piece = to_base64(std::string(kPieceBytes, 'x'));
  const InputLimits limits;
  for (std::int64_t at = 0; at < limits.artifact_bytes; at += kPieceBytes) {
    other.call(hub.admin, "artifacts.append",
               {{"artifactId", id},
                {"offset", at},
                {"data", piece},
                {"last", at + kPieceBytes == limits.artifact_bytes}});
  }
  for (const char* method : {"artifacts.get", "artifacts.read", "artifacts.download"}) {
    other.call(hub.admin, method, {{"artifactId", id}, {"offset", 0}});
  }
  const Json small =
      other.call(hub.admin, "artifacts.upload",
                 {{"name", "whole"}, {"data", to_base64(std::string(2900 * kKiB, 'y'))}});
  other.call(hub.admin, "artifacts.discard", {{"artifactId", small["artifact"]["id"]}});
  const std::string text(static_cast<std::size_t>(limits.text_bytes) - 1, 'z');
  const Json message =
      other.call(hub.admin, "messages.send",
                 {{"channel", "c2"}, {"text", text}, {"artifactIds", {id}}})["message"]["id"];
  const Json params{{"messageId", message},
                    {"text", text + "!"},
                    {"emoji", "yes"},
                    {"channel", "c3"},
                    {"messageIds", testing::Words(200, message)}};
  const Json copy = other.call(hub.admin, "messages.forward", params)["message"]["id"];
  for (const char* method : {"messages.get", "messages.edit", "messages.react", "messages.pin",
                             "unread.markSeen", "messages.delete"}) {
    other.call(hub.admin, method, params);
  }
  other.call(hub.admin, "messages.delete", {{"messageId", copy}});
}

void give_the_longest_answer(Bystander& other, Backlog& hub) {
  const Json sent = other.call(hub.admin, "threads.send",
                               {{"threadId", "new"}, {"agent", "builder"}, {"text", "go"}});
  const std::string run = sent["runs"].at(0)["id"];
  const Json approval =
      other.call(hub.node, "approvals.request", {{"runId", run}, {"key", "k"}})["approval"]["id"];
  other.call(hub.node, "approvals.resolve",
             {{"approvalId", approval}, {"decision", "allow"}, {"scope", "thread"}});
  other.call(hub.node, "runs.evidence", {{"runId", run}});
  other.call(hub.node, "runs.claim", {{"runId", run}, {"claim", "c"}, {"isolated", true}});
  const Json question =
      other.call(hub.node, "questions.ask",
                 {{"runId", run}, {"key", "k"}, {"text", "Which?"}})["question"]["id"];
  other.call(hub.admin, "questions.answer", {{"questionId", question}, {"answers", {"Both"}}});
  other.call(hub.admin, "runs.steer", {{"runId", run}, {"text", "go faster"}});
  const Json child = hub.node
                         .call("messages.send", {{"channel", "general"}, {"text", "@asking help"}},
                               {{"runId", run}})["runs"]
                         .at(0)["id"];
  other.call(hub.node, "runs.await", {{"runId", child}}, {{"runId", run}});
  const testing::Words deltas(2048, std::string(kKiB, 'a'));
  constexpr int kReports = 8;
  for (int i = 0; i < kReports; ++i) {
    other.call(
        hub.node, "runs.report",
        testing::PlayedNode::report(run, i * static_cast<int>(deltas.size()), deltas,
                                    i == kReports - 1 ? Json{{"status", "completed"}} : Json()));
  }
  other.call(hub.node, "runs.reportChange", {{"runId", run}});
  for (const char* method :
       {"runs.get", "runs.wait", "runs.events", "tools.wait", "runs.chain", "runs.markSeen"})
    other.call(hub.admin, method, {{"runId", run}, {"runIds", {run}}});
  other.call(hub.admin, "threads.handOver",
             {{"threadId", sent["message"]["threadId"]}, {"agent", "asking"}});
  for (const char* method : {"runs.cancel", "runs.retry"})
    other.call(hub.admin, method, {{"runId", child}});
  other.call(
      hub.admin, "messages.delete",
      {{"messageId",
        hub.admin.call("threads.get", {{"threadId", sent["message"]["threadId"]}})["messages"].at(
            1)["id"]}});
}

void work_on_tasks(Bystander& other, Backlog& hub) {
  other.call(hub.admin, "tasks.create", {{"title", "later"}, {"agent", "stuck"}});
  const Json id = hub.admin.call("tasks.create", {{"title", "now"}})["task"]["id"];
  for (const std::string ending : {"tasks.fail", "tasks.cancel", "tasks.complete"}) {
    const Json params{{"taskId", id},
                      {"lease", other.call(hub.admin, "tasks.claim")["lease"]},
                      {"note", "a note"}};
    for (const char* method : {"tasks.progress", "tasks.update", "tasks.get", ending.c_str()})
      other.call(hub.admin, method, params);
    if (ending != "tasks.complete") other.call(hub.admin, "tasks.retry", params);
  }
}

void change_settings(Bystander& other, Backlog& hub) {
  const Json params{{"name", "extra"},  {"channel", "c0"}, {"topic", "new"},  {"text", "be brief"},
                    {"key", "extra"},   {"seq", 1000},     {"cursor", "1.1"}, {"member", "owner"},
                    {"role", "member"}, {"holder", "h"},   {"all", true}};
  for (const char* method :
       {"channels.create", "channels.open", "channels.join", "channels.leave", "instructions.set",
        "keys.create", "keys.revoke", "tools.deny", "tools.allow", "unread.mark", "inbox.ack",
        "members.update", "hub.share", "agents.reconcile", "sessions.revoke"}) {
    other.call(hub.admin, method, params);
  }
  const Json device{{"deviceId", "0000-0000-0000-0000-0000-0000"}};
  WsClient phone(hub.spoke.hub().sign_in("owner"));
  for (const char* method : {"devices.register", "devices.list", "devices.revoke"}) {
    other.call(phone, method, device);
  }
  other.call(hub.node, "instructions.report", {{"digest", "d"}});
  other.call(hub.node, "hub.beacon", Json::object());
  for (const char* method : {"notifications.set", "notifications.get", "notifications.test"}) {
    other.call(hub.node, method, {{"desktop", true}});
  }
  const Json trigger{{"name", "nightly"}, {"trigger", "nightly"}, {"agent", "stuck"},
                     {"channel", "c1"},   {"text", "look"},       {"cron", "0 0 29 2 *"},
                     {"limit", 100}};
  for (const char* verb : {"create", "update", "preview", "fire", "list", "get", "delete"}) {
    other.call(hub.admin, std::string("triggers.") + verb, trigger);
  }
  // No run ends while it is there, so nothing is sent to it.
  const Json made = other.call(hub.admin, "webhooks.create", {{"url", "https://chat.invalid"}});
  other.call(hub.admin, "webhooks.list", Json::object());
  other.call(hub.admin, "webhooks.delete", {{"webhookId", made["webhook"]["id"]}});
  other.call(hub.admin, "channels.update", {{"channel", "c0"}, {"topic", "new"}});
  for (const char* method : {"agents.register", "agents.update", "agents.report"}) {
    other.call(
        hub.node, method,
        {{"agent", "stuck"}, {"name", "stuck"}, {"provider", "command"}, {"connected", true}});
  }
  const Json invite = other.call(hub.admin, "invites.create", {{"uses", 2}});
  other.call(hub.admin, "invites.preview", {{"invite", invite["url"]}});
  WsClient guest(
      {hub.owner.url, other.call(hub.admin, "invites.accept",
                                 {{"invite", invite["url"]}, {"name", "guest"}})["token"]});
  other.call(hub.admin, "invites.revoke", {{"inviteId", invite["id"]}});
  other.call(guest, "sessions.end");
}

void end_everything(Bystander& other, Backlog& hub) {
  other.call(hub.admin, "threads.cancel", {{"threadId", hub.thread}});
  other.call(hub.admin, "agents.delete", {{"agent", "asking"}});
  other.call(hub.admin, "nodes.revoke",
             {{"nodeId", hub.admin.call("nodes.list")["nodes"].at(0)["id"]}});
  other.call(hub.admin, "members.remove", {{"member", "owner"}});
  sql::Database db = testing::open_store(hub.spoke.hub());
  other.blame("channels.delete", [&] {
    hub.admin.call("channels.delete", {{"channel", "c0"}});
    while (db.one<int>("SELECT 1 FROM cleanups"))
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
  });
}

void require_every_method(const Bystander& other, const testing::Api& admin) {
  const Json api =
      must(parse_json(must(net::fetch({.url = admin.url + "/api/openapi.json",
                                       .headers = {{"authorization", "Bearer " + admin.token}},
                                       .timeout = testing::kPatience}))
                          .body));
  for (const auto& [path, operations] : api["paths"].items()) {
    const std::string name = path.substr(path.rfind('/') + 1);
    if (name.find('.') == std::string::npos || name.ends_with(".json") ||
        other.delays.contains(name))
      continue;
    throw std::runtime_error("stalls.cpp does not call " + name);
  }
}

}  // namespace

void measure_stalls(const Plan& plan, Figures& figures) {
  const Load load{.messages = 5 * plan.messages};
  Backlog hub(load.senders, load.channels);
  carry(hub.spoke, load);
  hub.add(plan.messages / 20);
  hub.spoke.catch_up();

  Bystander other(hub.spoke.hub().join("bystander"));
  other.blame("no call", [] { std::this_thread::sleep_for(std::chrono::seconds(10)); });
  for (const auto part : {read_everything, post_a_large_file, give_the_longest_answer,
                          work_on_tasks, change_settings, end_everything}) {
    part(other, hub);
  }
  require_every_method(other, hub.spoke.admin());

  const double idle = other.delays.extract("no call").mapped();
  std::multimap<double, std::string, std::greater<>> slowest;
  for (const auto& [method, delay] : other.delays) slowest.emplace(delay, method);
  for (const auto& [delay, method] : slowest) {
    if (delay > 0.01) fmt::print(stderr, "  {:4.0f} ms: {}\n", delay * 1e3, method);
  }
  figures.push_back(
      {"stall",
       fmt::format("The slowest send during any method's call (`{}`)", slowest.begin()->second),
       kMilliseconds,
       slowest.begin()->first,
       {Target::at_most, 0.05},
       "during none",
       idle});
}

}  // namespace spoke::bench
