#include <sqlite3.h>

#include "node/runs/checkouts.hpp"
#include "node/runs/journal.hpp"
#include "node/state/memberships.hpp"
#include "node/state/outbox_store.hpp"
#include "node/state/schema.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

// What the node does for each message and run must not grow with what it has stored.
namespace spoke::node {
namespace {

using namespace spoke::testing;
using ::testing::ElementsAre;

// Of SQLite's virtual machine, on every connection.
std::int64_t& steps() {
  static std::int64_t count = 0;
  return count;
}

int count_steps(sqlite3* connection, char** /*error*/, const sqlite3_api_routines* /*api*/) {
  const auto add = [](unsigned, void*, void* statement, void*) {
    steps() +=
        sqlite3_stmt_status(static_cast<sqlite3_stmt*>(statement), SQLITE_STMTSTATUS_VM_STEP, 1);
    return 0;
  };
  return sqlite3_trace_v2(connection, SQLITE_TRACE_PROFILE, add, nullptr);
}

struct Stored : ::testing::Test {
  Stored() {
    sqlite3_auto_extension(reinterpret_cast<void (*)()>(count_steps));
    db = must(open_state(home));
    sqlite3_cancel_auto_extension(reinterpret_cast<void (*)()>(count_steps));
    add_membership(*db, {.node_id = node, .workspace = "main"});
  }

  void add_rows(int count) const {
    const auto insert = [&](const std::string& into, const std::string& values) {
      db->run(
          "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < $1) "
          "INSERT INTO " +
              into + " SELECT 'node', " + values + " FROM n",
          count);
    };
    insert("outbox (node_id, request, refusal)", "'', 'no'");
    insert("outbox (node_id, run_id, request, conversation)", "'other', '', '#busy'");
    insert("journal (node_id, run_id, agent_id, origin_id, created_at)",
           "hex(randomblob(9)), 'agent', 'other', 9e15");
    insert("checkouts (node_id, agent_id, thread_id, used_at)", "'agent', hex(randomblob(9)), 0");
  }

  std::int64_t steps_of_one_message_and_run() {
    OutboxStore outbox(*db, node);
    Journal journal(*db, node);
    Checkouts checkouts(loop, *db, home, {});
    const std::int64_t before = steps();
    const std::int64_t number = must(outbox.add("", RunId{"run"}, "@builder"));
    EXPECT_EQ(outbox.next_for("@builder")->number, number);
    EXPECT_TRUE(outbox.oldest());
    outbox.erase(number);
    EXPECT_FALSE(outbox.holds_message_of({"run"}));
    EXPECT_EQ(journal.runs_today_like({.agent_id = {"agent"}, .origin_id = {"ada"}}), 0);
    EXPECT_TRUE(journal.unreported().empty());
    checkouts.trim();
    return steps() - before;
  }

  // Sends for the last of these until that has gone, and returns which were sent, from 1.
  std::vector<std::int64_t> sent_for_last(const std::vector<std::string>& channels) const {
    db->run("DELETE FROM outbox");
    OutboxStore outbox(*db, node);
    std::int64_t last = 0;
    for (const auto& each : channels) last = must(outbox.add("", {}, conversation_of(each)));
    std::vector<std::int64_t> sent;
    for (std::int64_t number = 0; number != last; outbox.erase(number)) {
      number = outbox.next_for(conversation_of(channels.back())).value().number;
      sent.push_back(number - last + std::ssize(channels));
    }
    return sent;
  }

  Scratch files;
  Home home{files / "home"};
  NodeId node{"node"};
  net::EventLoop loop;
  std::unique_ptr<sql::Database> db;
};

TEST_F(Stored, AMessageAndARunCostTheSameBehindThousandsOfOthers) {
  add_rows(2);
  const std::int64_t few = steps_of_one_message_and_run();
  add_rows(4000);

  EXPECT_GT(few, 0);
  EXPECT_LE(steps_of_one_message_and_run(), few);
}

TEST_F(Stored, AMessagePassesOnlyThoseThatAreSurelyInAnotherConversation) {
  const std::string id = new_id("chan");
  EXPECT_THAT(sent_for_last({"general", "@Ada", "ada", "@ada"}), ElementsAre(2, 4));
  EXPECT_THAT(sent_for_last({"#General", "other", "general"}), ElementsAre(1, 3));
  EXPECT_THAT(sent_for_last({"other", id, "other", "@ada"}), ElementsAre(1, 2, 4));
  EXPECT_THAT(sent_for_last({"ada+ben", "@ada"}), ElementsAre(1, 2));
  EXPECT_THAT(sent_for_last({"general", "@ada", "@" + id}), ElementsAre(1, 2, 3));
}

TEST_F(Stored, TheOutboxHasALimitThatFollowsWhatLeavesIt) {
  add_rows(kMostInOutbox / 2);
  OutboxStore outbox(*db, node);
  EXPECT_THAT(outbox.add("", {}, ""), FailsSaying(Errc::unavailable, "full"));

  outbox.erase(outbox.oldest().value().number);
  must(outbox.add("", {}, ""));
  EXPECT_FALSE(outbox.add("", {}, ""));
  outbox.erase_refused();
  EXPECT_EQ(outbox.size(), kMostInOutbox / 2);
}

}  // namespace
}  // namespace spoke::node
