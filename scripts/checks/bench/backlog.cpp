#include "scripts/checks/bench/backlog.hpp"

#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/workloads.hpp"

namespace spoke::bench {
namespace {

constexpr std::size_t kShortBacklog = 2'000;
constexpr std::size_t kRepeats = 200;

using Operations = std::vector<std::pair<std::string, std::function<void()>>>;

Operations common_operations(Backlog& hub) {
  const auto call = [&hub](const char* method, const Json& params) {
    return std::pair(
        method + (" " + dump_json(params)),
        std::function<void()>([&hub, method, params] { hub.admin.call(method, params); }));
  };
  const auto answer = [&hub] {
    const std::string run = hub.ask("@builder go");
    hub.node.call("runs.claim", {{"runId", run}, {"claim", "c"}});
    hub.node.call("runs.report",
                  testing::PlayedNode::report(run, 0, {"done"}, {{"status", "completed"}}));
  };
  const auto work = [&hub] {
    hub.admin.call("tasks.create", {{"title", "for anyone"}});
    const Json claim = hub.admin.call("tasks.claim");
    hub.admin.call("tasks.complete", {{"taskId", claim["task"]["id"]}, {"lease", claim["lease"]}});
  };
  const Json page{{"limit", 20}, {"order", "desc"}, {"channel", "general"}};
  return {
      {"a run from its request to its answer", answer},
      {"a task from its creation to its end", work},
      call("messages.send", {{"channel", "general"}, {"text", "@stuck wait"}}),
      call("messages.send", {{"channel", "general"}, {"text", "more"}, {"threadId", hub.thread}}),
      call("tasks.create", {{"title", "later"}, {"agent", "stuck"}}),
      call("threads.get", {{"threadId", hub.thread}, {"limit", 20}, {"order", "desc"}}),
      call("threads.list", {{"channel", "general"}, {"limit", 20}}),
      call("threads.list",
           {{"channel", "general"}, {"limit", 20}, {"order", "desc"}, {"expand", true}}),
      call("messages.list", page),
      call("runs.list", page),
      call("runs.list", {{"status", "failed"}}),
      call("runs.list", {{"agent", "asking"}, {"limit", 20}}),
      call("tasks.list", {{"status", "failed"}}),
      call("audit.list", page),
      call("approvals.list", page),
      call("agents.list", Json::object()),
      call("inbox.list", Json::object()),
      call("unread.list", Json::object())};
}

}  // namespace

Backlog::Backlog(std::size_t senders, std::size_t channels)
    : spoke(senders, channels, 1, {"--max-queued-runs", "100000", "--heartbeat", "1h"}) {
  for (const char* name : {"builder", "stuck", "asking"}) {
    node.call("agents.register", {{"name", name}, {"provider", "command"}});
  }
  thread = spoke.admin().send("general", "a long thread")["message"]["threadId"];
}

std::string Backlog::ask(const std::string& text) {
  return admin.call("messages.send", {{"channel", "general"}, {"text", text}})["runs"].at(0)["id"];
}

void Backlog::add(std::size_t count) {
  constexpr std::size_t kAtOnce = 100;
  const auto many = [](testing::WsClient& client, const char* method,
                       const std::function<Json(std::size_t)>& params) {
    testing::Words ids;
    while (ids.size() < kAtOnce) ids.push_back(client.request(method, params(ids.size())));
    Json results;
    for (const std::string& id : ids) results.push_back(testing::must(client.reply(id)));
    return results;
  };
  const auto by_admin = [&](const char* method, const Json& params) {
    return many(admin, method, [&](std::size_t) { return params; });
  };
  const auto by_node = [&](const char* method, const Json& sent, Json params) {
    many(node, method, [&](std::size_t i) {
      params["runId"] = sent[i]["runs"][0]["id"];
      return params;
    });
  };
  for (std::size_t added = 0; added < count; added += kAtOnce) {
    const Json done = by_admin("messages.send", {{"channel", "general"}, {"text", "@builder go"}});
    by_node("runs.claim", done, {{"claim", "c"}});
    by_node("runs.report", done,
            testing::PlayedNode::report("", 0, {"done"}, {{"status", "completed"}}));
    by_node("approvals.request",
            by_admin("messages.send", {{"channel", "general"}, {"text", "@asking may I"}}),
            {{"key", "k"}});
    by_admin("messages.send",
             {{"channel", "general"}, {"text", "@stuck wait"}, {"threadId", thread}});
    by_admin("tasks.create", {{"title", "for an agent"}, {"agent", "stuck"}});
    by_admin("tasks.create", {{"title", "for another"}, {"assignee", "owner"}, {"priority", 1}});
  }
}

// The two hubs take turns at each operation, so that the machine's moods fall on both.
void measure_backlog(const Plan& /*plan*/, Figures& figures) {
  Backlog small(1, 1);
  Backlog large(1, 1);
  small.add(kShortBacklog);
  large.add(10 * kShortBacklog);
  const Operations on_small = common_operations(small);
  const Operations on_large = common_operations(large);
  Figure worst{"backlog", "", kMicroseconds, 0, {Target::ratio_at_most, 2}, "2,000 of each", 1};
  for (std::size_t i = 0; i < on_small.size(); ++i) {
    Samples before;
    Samples after;
    while (before.size() < kRepeats) {
      before.push_back(seconds_taken(on_small[i].second));
      after.push_back(seconds_taken(on_large[i].second));
    }
    fmt::print(stderr, "  {:5.0f} µs, then {:5.0f}: {}\n", median(before) * 1e6,
               median(after) * 1e6, on_small[i].first);
    if (median(after) / median(before) < worst.value.median / worst.other.median) continue;
    worst.value = median(after);
    worst.other = median(before);
  }
  worst.what = "The operation that slows most, with 20,000 runs, tasks and replies";
  figures.push_back(worst);
}

}  // namespace spoke::bench
