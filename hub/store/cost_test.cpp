#include <sqlite3.h>

#include "hub/admin/upgrade.hpp"
#include "hub/changes/cleanups.hpp"
#include "hub/changes/deadlines.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/invoke.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/search.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::hub {
namespace {

using testing::must;

// A Database does not show its handle, but SQLite shows each new one to an extension.
sqlite3* handle_opened_by(const std::function<void()>& open) {
  static sqlite3* opened = nullptr;
  int (*const note)(sqlite3*, char**, const void*) = [](sqlite3* handle, char**, const void*) {
    opened = handle;
    return SQLITE_OK;
  };
  sqlite3_auto_extension(reinterpret_cast<void (*)()>(note));
  open();
  sqlite3_reset_auto_extension();
  return opened;
}

// The hub's methods on a real store, without a server. Work is counted in SQLite's own steps.
struct Cost : ::testing::Test {
  Cost() {
    Tx tx(batch);
    found_hub(tx);
    const Json link =
        make_invite(tx, {.role = Role::admin, .uses_left = 2, .expires_at = tx.now + kLongestWait},
                    "https://hub.example.test")
            .url;
    for (const char* name : {"ben", "ada"}) {
      const Json joined = call("invites.accept", {{"invite", link}, {"name", name}, {"node", "n"}});
      ben = std::exchange(peer, {credential_by_token(tx, joined["token"]), ConnectionId{"c"}});
    }
    call("nodes.attach");
    for (const char* name : {"builder", "stuck", "asking"}) {
      call("agents.register", {{"name", name}, {"provider", "command"}});
    }
    call("channels.create", {{"name", "busy"}});
    thread = send("busy", "a long thread")["message"]["threadId"];
  }

  // As the dispatcher runs it. `on_job` is called after each job on the writer.
  Json call(std::string_view method, const Json& params = Json::object()) {
    Invocation invocation =
        prepare(*must(find_method(all_methods(), method)), peer, {.params = params});
    while (true) {
      Tx tx(batch);
      Reply reply =
          must(invocation.step.read ? invoke_read(tx, invocation) : invoke_write(tx, invocation));
      if (invocation.step.write) on_job();
      while (reply.left_cleanup && slice([](Tx& next) { return continue_cleanups(next, true); })) {
      }
      if (reply.next) invocation.step = *reply.next;
      if (reply.next || reply.repeat) continue;
      return parse_own_json(reply.answer ? reply.answer().text : reply.result.text);
    }
  }

  bool slice(const std::function<bool(Tx&)>& work) {
    Tx tx(batch);
    tx.workspace = 1;
    const bool more = work(tx);
    on_job();
    return more;
  }

  Json send(const char* channel, const std::string& text, Json params = Json::object()) {
    params.update({{"channel", channel}, {"text", text}, {"idempotencyKey", new_id("key")}});
    return call("messages.send", params);
  }

  // More of everything that can pile up.
  void pile_up(int count) {
    for (int i = 0; i < count; ++i) {
      converse();
      send("busy", "@stuck wait", {{"threadId", thread}});
      call("approvals.request",
           {{"runId", send("busy", "@asking may I")["runs"][0]["id"]}, {"key", "k"}});
      call("tasks.create", {{"title", "for an agent"}, {"agent", "stuck"}});
      call("tasks.create", {{"title", "for another"}, {"assignee", "ben"}, {"priority", 1}});
    }
  }

  void converse() {
    const Json run = send("general", "@builder go")["runs"][0]["id"];
    const Json approval = call("approvals.request", {{"runId", run}, {"key", "k"}})["approval"];
    call("approvals.resolve", {{"approvalId", approval["id"]}, {"decision", "allow"}});
    call("runs.claim", {{"runId", run}, {"claim", "c"}});
    const Json delta{{"event", "assistant.delta"}, {"payload", {{"delta", "done"}}}};
    call("runs.report", {{"runId", run},
                         {"offset", 0},
                         {"events", Json::array({delta})},
                         {"outcome", {{"status", "completed"}}}});
  }

  // By statement, since the last time. The search index's own statements have no parameter ?1.
  std::map<std::string, int> steps() const {
    std::map<std::string, int> counts;
    for (sqlite3_stmt* each = nullptr; (each = sqlite3_next_stmt(handle, each)) != nullptr;) {
      if (sqlite3_sql(each) == nullptr) continue;
      const std::string sql = sqlite3_sql(each);
      const int count = sqlite3_stmt_status(each, SQLITE_STMTSTATUS_VM_STEP, 1);
      if (count > 0 && sql.find("?1") != std::string::npos) counts[sql] = count;
    }
    return counts;
  }

  std::map<std::string, int> steps_of_daily_work() {
    while (slice(index_new_messages)) {
    }
    steps();
    pile_up(1);
    send("busy", "a reply", {{"threadId", thread}});
    call("tasks.create", {{"title", "for anyone"}});
    call("tasks.claim");
    for (const char* order : {"asc", "desc"}) {
      const Json page{{"channel", "general"}, {"after", 0}, {"limit", 2}, {"order", order}};
      for (const char* method : {"messages.list", "threads.list", "runs.list", "tasks.list",
                                 "events.list", "audit.list", "approvals.list"}) {
        call(method, page);
      }
      call("threads.get", {{"threadId", thread}, {"limit", 2}, {"order", order}});
    }
    call("threads.list", {{"channel", "busy"}, {"limit", 1}});
    for (const Json& filter : {Json{{"status", "running"}}, Json{{"status", "failed"}},
                               Json{{"agent", "asking"}, {"limit", 1}}}) {
      for (const char* method : {"runs.list", "tasks.list"}) call(method, filter);
    }
    call("agents.list");
    std::swap(peer, ben);
    call("inbox.list");
    std::swap(peer, ben);
    slice([](Tx& tx) {
      sweep_presence(tx, {});
      return sweep_deadlines(tx) || index_new_messages(tx);
    });
    return steps();
  }

  // The most steps that any one job on the writer takes for these calls.
  int largest_job_of(const std::function<void()>& calls) {
    int largest = 0;
    steps();
    on_job = [&] {
      int sum = 0;
      for (const auto& [sql, count] : steps()) sum += count;
      largest = std::max(largest, sum);
    };
    calls();
    on_job = [] {};
    return largest;
  }

  testing::Scratch files;
  Limits limits;
  std::unique_ptr<sql::Database> db;
  sqlite3* handle = handle_opened_by([this] { db = must(open_database({files.path()}, limits)); });
  Batch batch{*db, limits};
  std::function<void()> on_job = [] {};
  Peer peer;
  Peer ben;
  Json thread;
};

TEST_F(Cost, OfDailyWorkDoesNotGrowWithHistoryQueuesOrReplies) {
  pile_up(70);  // Past the 50 messages that a run is shown, and the 66 runs that decide its turn.
  auto young = steps_of_daily_work();
  EXPECT_GT(young.size(), 60U);
  constexpr int kMore = 100;
  pile_up(kMore);

  // A scan takes several steps a row; where a random id falls in an index changes a few.
  for (const auto& [sql, count] : steps_of_daily_work())
    EXPECT_LT(count, young[sql] + kMore) << sql;
}

TEST_F(Cost, OfAJobOnTheWriterIsBoundedWhateverItEnds) {
  constexpr int kBound = 60'000;
  pile_up(300);
  const Json sent = send("general", "@builder talk");
  const Json run = sent["runs"][0]["id"];
  call("runs.claim", {{"runId", run}, {"claim", "c"}});
  const Json output{{"event", "exec.output"},
                    {"payload", {{"execId", "1"}, {"stream", "stdout"}, {"output", "x"}}}};
  const std::vector<std::pair<const char*, Json>> calls{
      {"runs.report", {{"runId", run}, {"offset", 0}, {"events", std::vector<Json>(5000, output)}}},
      {"messages.delete", {{"messageId", sent["message"]["id"]}}},
      {"threads.cancel", {{"threadId", thread}}},
      {"agents.delete", {{"agent", "asking"}}},
      {"channels.delete", {{"channel", "busy"}}}};

  for (const auto& each : calls) {
    EXPECT_LT(largest_job_of([&] { call(each.first, each.second); }), kBound) << each.first;
  }

  EXPECT_EQ(call("runs.list", {{"status", "waiting"}})["runs"], Json::array());
  EXPECT_EQ(db->get<int>("SELECT COUNT(*) FROM events WHERE name = 'exec.output'"), 0);
  EXPECT_EQ(db->get<int>("SELECT COUNT(*) FROM messages WHERE text LIKE '%may I'"), 0);
}

}  // namespace
}  // namespace spoke::hub
