#include <sqlite3.h>

#include "hub/changes/deadlines.hpp"
#include "hub/changes/founding.hpp"
#include "hub/dispatch/invoke.hpp"
#include "hub/store/schema.hpp"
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
    found_hub(tx);
    const Json link = make_invite(tx, {.role = Role::admin, .expires_at = tx.now + kLongestWait},
                                  "https://hub.example.test")
                          .url;
    const Json joined = call("invites.accept", {{"invite", link}, {"name", "ada"}, {"node", "n"}});
    credential = credential_by_token(tx, joined["token"]).value().id;
    call("agents.register", {{"name", "builder"}, {"provider", "command"}});
  }

  Json call(std::string_view method, const Json& params) {
    return must(invoke({tx, limits}, {must(find_method(method)), params, credential}, false))
        .json();
  }

  void converse() {
    const Json run = call("messages.send", {{"channel", "general"},
                                            {"text", "@builder go"},
                                            {"idempotencyKey", new_id("key")}})["runs"][0]["id"];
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
    sweep_index(tx);
    steps();
    converse();
    for (const char* method : {"messages.list", "threads.list", "runs.list", "events.list"}) {
      for (const char* order : {"asc", "desc"}) {
        call(method, {{"channel", "general"}, {"after", 0}, {"limit", 2}, {"order", order}});
      }
    }
    call("runs.list", {{"status", "running"}});
    call("agents.list", Json::object());
    call("approvals.list", Json::object());
    Scope scope{tx, limits};
    sweep_presence(scope, {});
    sweep_deadlines(scope);
    sweep_index(tx);
    return steps();
  }

  testing::Scratch files;
  std::unique_ptr<sql::Database> db;
  sqlite3* handle = handle_opened_by([this] { db = must(open_database({files.path()})); });
  sql::Transaction transaction{*db, sql::Transaction::Mode::write};
  Tx tx{.db = *db, .now = current_time()};
  Limits limits;
  std::optional<CredentialId> credential;
};

TEST_F(Cost, OfARunAPageAndASweepDoesNotGrowWithHistory) {
  for (int i = 0; i < 3; ++i) converse();
  auto young = steps_of_daily_work();
  EXPECT_GT(young.size(), 30U);
  constexpr int kMoreRuns = 60;
  for (int i = 0; i < kMoreRuns; ++i) converse();
  // A scan takes several steps a row; where a random id falls in an index changes a few.
  for (const auto& [sql, count] : steps_of_daily_work()) {
    EXPECT_LT(count, young[sql] + kMoreRuns) << sql;
  }
}

}  // namespace
}  // namespace spoke::hub
