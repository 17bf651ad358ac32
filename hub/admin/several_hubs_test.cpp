#include <csignal>
#include <future>

#include "shared/api/frames.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/faulty_proxy.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using ::testing::StartsWith;

Words on(const std::string& url, Words flags) {
  flags.insert(flags.end(), {"--database", url, "--rate-limit", "0"});
  return flags;
}

Api at(const TestHub& hub, const Api& api) {
  return {hub.url(), api.token};
}

long status_of(const TestHub& hub, const std::string& path) {
  return must(net::fetch({.url = hub.url() + path, .timeout = kPatience})).status;
}

// Two hubs on one database, the right one through a proxy. Unless told otherwise neither polls,
// so that only the doorbell can carry news.
struct Pair {
  explicit Pair(const Words& flags = {"--heartbeat", "1h", "--poll-interval", "1h"})
      : left(on(database.url(), flags)), right(on(database.url_through(link.port()), flags)) {}

  TestDatabase database;
  FaultyProxy link{TestDatabase::port()};
  TestHub left;
  TestHub right;
  Api ada = left.join("ada", "admin");
  Api ben = at(right, left.join_as_node("ben"));
};

struct Hubs : ::testing::Test, Pair {};

TEST(HubsStartingTogether, FoundOneWorkspaceWithOneKey) {
  const TestDatabase database;
  std::vector<std::future<std::unique_ptr<TestHub>>> starts(3);
  for (auto& start : starts) {
    start = std::async(std::launch::async,
                       [&] { return std::make_unique<TestHub>(on(database.url(), {})); });
  }
  std::vector<std::unique_ptr<TestHub>> hubs;
  hubs.reserve(starts.size());
  for (auto& start : starts) hubs.push_back(start.get());
  const Api ada = hubs[0]->join("ada", "admin");
  const Json key = ada.call("hub.identify", {{"nonce", "n"}})["key"];
  for (const auto& hub : hubs) {
    const Api here = at(*hub, ada);
    const Json identity = here.call("hub.identify", {{"nonce", "n"}});
    EXPECT_EQ(identity["key"], key);
    EXPECT_THAT(identity["addresses"].get<Words>(), ElementsAre(hub->tls_url(), hub->url()));
    EXPECT_EQ(here.call("hub.status")["httpUrl"], hub->url());
    EXPECT_THAT(here.call("invites.create")["url"].get<std::string>(), StartsWith(hub->tls_url()));
    EXPECT_THAT(listed(here, "channels", "name"), ElementsAre("general"));
  }
}

TEST_F(Hubs, ShowEveryReaderOneOrderWithNoGap) {
  const int first = ada.call("hub.status")["seq"];
  std::deque<WsClient> readers;
  std::deque<WsClient> writers;
  for (const Api& api : {ada, ben}) {
    readers.emplace_back(api).call("events.subscribe", {{"after", first}});
    writers.emplace_back(api);
  }
  constexpr int kEach = 200;
  for (int sent = 0; sent < kEach; sent += 5) {
    for (WsClient& writer : writers) send_numbers(writer, sent, sent + 5);
    if (sent % 20 == 0) must(writers[0].reply(sent));
  }
  for (int seq = first + 1; seq <= first + (2 * kEach); ++seq) {
    const Json event = readers[0].next_event();
    ASSERT_EQ(event["seq"], seq);
    ASSERT_EQ(readers[1].next_event(), event);
  }
}

TEST_F(Hubs, StoreAKeyedMessageOnceWhicheverGetsIt) {
  WsClient one(ada);
  WsClient other(at(right, ada));
  send_numbers(one, 0, 30);
  send_numbers(other, 0, 30);
  for (int i = 0; i < 30; ++i) EXPECT_EQ(must(one.reply(i)), must(other.reply(i)));
  EXPECT_EQ(ben.texts("general"), numbers(30));
  EXPECT_THAT(found(ben, "17"), ElementsAre("17"));
}

TEST_F(Hubs, CarryARunItsApprovalAWaitAndACancel) {
  PlayedNode node(ben, "builder");
  const std::string run = ada.ask("general", "@builder go");
  EXPECT_EQ(node.next_event("run.queued")["runId"], run);
  const Json approval = node.call("approvals.request", {{"runId", run}, {"key", "k"}})["approval"];
  at(left, ben).call("approvals.resolve", {{"approvalId", approval["id"]}, {"decision", "allow"}});
  EXPECT_EQ(node.next_event("approval.resolved")["payload"]["approval"]["status"], "allowed");

  WsClient waiter(ada);
  waiter.call("events.subscribe");
  const auto wait = waiter.request("runs.wait", {{"runId", run}, {"timeoutMs", 60'000}});
  waiter.call("hub.status");
  node.answer(run, "done");
  EXPECT_EQ(waiter.next_event("assistant.delta")["payload"]["delta"], "done");
  EXPECT_EQ(must(waiter.reply(wait))["run"]["text"], "done");

  const std::string second = ada.ask("general", "@builder again");
  node.claim(second);
  ada.call("runs.cancel", {{"runId", second}});
  EXPECT_EQ(node.next_event("run.cancelled")["runId"], second);
}

TEST_F(Hubs, AgreeOnPresenceRevocationAndTheShareUrl) {
  WsClient older(ben);
  older.call("nodes.attach");
  left.kill();
  left.start();
  EXPECT_THAT(listed(ada, "nodes", "online"), ElementsAre(true));

  WsClient newer(at(left, ben));
  newer.call("nodes.attach");
  EXPECT_EQ(older.await_close().code, kCloseReplaced);
  right.stop();
  EXPECT_THAT(listed(ada, "nodes", "online"), ElementsAre(true));
  right.start();

  ada.call("hub.share", {{"holder", "h"}, {"url", "https://share.example.test"}});
  EXPECT_EQ(ben.call("hub.status")["shareUrl"], "https://share.example.test");
  EXPECT_THAT(at(right, ada).attempt("hub.share", {{"holder", "another"}}),
              FailsWith(Errc::conflict));

  at(right, ada).call("members.remove", {{"member", "ben"}});
  EXPECT_THAT(at(left, ben).attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_EQ(newer.await_close().code, kCloseRevoked);
}

TEST_F(Hubs, LetNoRequestFromAnAbandonedConnectionReplaceANode) {
  WsClient abandoned(at(left, ben));
  abandoned.call("hub.status");
  PlayedNode node(ben, "builder");
  EXPECT_THAT(abandoned.attempt("nodes.attach"), FailsWith(Errc::unavailable));
  const std::string run = ada.ask("general", "@builder go");
  EXPECT_EQ(node.next_event("run.queued")["runId"], run);
}

TEST_F(Hubs, LetANodeBackInIfItsAbandonedConnectionAttachesWhileItIsTakenForLost) {
  WsClient abandoned(at(left, ben));
  abandoned.call("hub.status");
  WsClient live(ben);
  live.call("nodes.attach");
  database.open().run("UPDATE nodes SET connection_id = NULL");
  abandoned.call("nodes.attach");
  constexpr int kCloseTryAgain = 1013;
  EXPECT_EQ(live.await_close().code, kCloseTryAgain);

  WsClient again(ben);
  again.call("nodes.attach");
  EXPECT_EQ(abandoned.await_close().code, kCloseReplaced);
}

void deafen(const TestDatabase& database) {
  sql::Database server = TestDatabase::server();
  const std::string bells =
      "FROM pg_stat_activity WHERE datname = $1 AND application_name = 'spoke-hub doorbell'";
  await("both hubs listen",
        [&] { return server.get<int>("SELECT COUNT(*) " + bells, database.name()) == 2; });
  server.run("ALTER DATABASE " + database.name() + " ALLOW_CONNECTIONS false");
  server.run("SELECT pg_terminate_backend(pid, 30000) " + bells, database.name());
}

TEST(HubsWithoutADoorbell, StillDeliverByPolling) {
  const Pair pair({"--heartbeat", "1h"});
  WsClient reader(pair.ben);
  reader.call("events.subscribe");
  deafen(pair.database);
  for (const char* text : {"one", "two"}) {
    pair.ada.send("general", text);
    EXPECT_EQ(reader.next_event("message.created")["payload"]["message"]["text"], text);
  }
}

TEST_F(Hubs, DoNotTakeAnEarlierAttachThatTheyHearOfLateForANewerOne) {
  deafen(database);
  WsClient older(at(left, ben));
  older.call("nodes.attach");
  PlayedNode newer(ben, "builder");
  const std::string run = at(right, ada).ask("general", "@builder go");
  EXPECT_EQ(newer.next_event("run.queued")["runId"], run);
  newer.answer(run, "still here");
}

TEST_F(Hubs, RefuseEverythingWhileTheDatabaseIsAwayAndRecoverAlone) {
  WsClient client(ben);
  client.call("events.subscribe");
  WsClient uploader(ben);
  uploader.call("hub.status");
  ada.send("general", "before");
  client.next_event("message.created");
  link.cut();
  // A long request is parsed by a reader. Without one, it cannot be answered by its id.
  uploader.request("artifacts.upload", {{"name", "a"}, {"data", std::string(400'000, 'a')}});
  EXPECT_EQ(uploader.await_close().code, 1013);
  const Json lost{{"channel", "general"}, {"text", "refused"}};
  EXPECT_THAT(client.attempt("messages.send", lost), FailsWith(Errc::unavailable));
  EXPECT_THAT(ben.attempt("hub.status"), FailsWith(Errc::unavailable));
  EXPECT_EQ(status_of(right, "/readyz"), 503);
  EXPECT_EQ(status_of(right, "/healthz"), 200);
  ada.send("general", "meanwhile");

  link.restore();
  EXPECT_EQ(client.next_event("message.created")["payload"]["message"]["text"], "meanwhile");
  await("it is ready", [&] { return status_of(right, "/readyz") == 200; });
  await("it writes",
        [&] { return ben.attempt("channels.create", {{"name", "back"}}).has_value(); });
  EXPECT_THAT(ben.texts("general"), ElementsAre("before", "meanwhile"));
  EXPECT_THAT(right.process().err(), HasSubstr("the database is away"));
  EXPECT_THAT(right.process().err(), Not(HasSubstr(TestDatabase::password())));
}

// Two such writes use up a batch's time, which lets one more finish.
TEST_F(Hubs, LetGoOfTheLockBetweenSlowWritesAndKeepTheirOrder) {
  sql::Database db = database.open();
  db.run("CREATE TABLE commits (id xid8)");
  db.run(
      "CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS "
      "'BEGIN PERFORM pg_sleep(0.06); "
      "INSERT INTO commits VALUES (pg_current_xact_id()); RETURN NEW; END'");
  db.run("CREATE TRIGGER slow BEFORE INSERT ON messages FOR EACH ROW EXECUTE FUNCTION dawdle()");
  WsClient client(ben);
  send_numbers(client, 0, 18);
  must(client.reply(17));
  EXPECT_GE(db.get<int>("SELECT COUNT(DISTINCT id) FROM commits"), 6);
  EXPECT_EQ(ada.texts("general"), numbers(18));
}

TEST(HubsWithAShortTimeout, OutliveALinkToTheDatabaseThatFallsSilent) {
  Pair pair({"--heartbeat", "1h", "--database-timeout", "3s"});
  const Json params{{"channel", "general"}, {"text", "once"}, {"idempotencyKey", "k"}};
  WsClient client(pair.ben);
  client.call("hub.status");
  pair.link.discard(FaultyProxy::Way::to_client);
  EXPECT_THAT(client.attempt("messages.send", params), FailsWith(Errc::unavailable));
  pair.link.restore();
  await("it is stored", [&] { return client.attempt("messages.send", params).has_value(); });
  await("the other has it", [&] {
    return pair.ada
        .attempt("messages.send",
                 {{"channel", "general"}, {"text", "next"}, {"idempotencyKey", "k"}})
        .has_value();
  });
  EXPECT_THAT(pair.ada.texts("general"), ElementsAre("once", "next"));
}

TEST(HubsWithAShortTimeout, GoOnWhenOneIsPausedInTheMiddleOfAWrite) {
  Pair pair({"--heartbeat", "1h", "--database-timeout", "3s"});
  WsClient paused(pair.ben);
  paused.call("hub.status");
  sql::Database db = pair.database.open();
  sql::Database watcher = pair.database.open();
  {
    // The hub takes the writers' lock, and is then held up by this one until it has been paused.
    const sql::Transaction blocking(db, sql::Transaction::Mode::read);
    db.run("LOCK TABLE idempotency");
    pair.left.process().signal(SIGSTOP);
    send_numbers(paused, 0, 1);
    await("it is writing", [&] {
      return watcher.get<int>(
                 "SELECT COUNT(*) FROM pg_locks WHERE NOT granted AND relation = "
                 "'idempotency'::regclass") > 0;
    });
    pair.right.process().signal(SIGSTOP);
    pair.left.process().signal(SIGCONT);
  }
  const Json params{{"channel", "general"}, {"text", "on"}, {"idempotencyKey", "k"}};
  await("the other writes", [&] { return pair.ada.attempt("messages.send", params).has_value(); });
  pair.right.process().signal(SIGCONT);
  const bool acknowledged = paused.reply(0).has_value();
  EXPECT_EQ(pair.ada.texts("general"), acknowledged ? Words({"on", "0"}) : Words({"on"}));
}

TEST(HubsWithNodes, FinishAStreamingRunWhenItsHubIsKilled) {
  const TestDatabase database;
  const ReservedPort nowhere;
  FaultyProxy balancer(nowhere.number());
  const Words flags = on(database.url(), {"--public-url", "http://" + balancer.address()});
  TestHub first(flags);
  const TestHub second(flags);
  balancer.redirect(first.port());
  const TestNode ben(first, "ben");
  ben.add_agent("builder",
                "echo ran >> log; printf 'one '; until [ -e killed ]; do sleep 0.05; done; "
                "printf 'two '; touch said; until [ -e back ]; do sleep 0.05; done; printf three");
  const Api ada = second.join("ada");
  const std::string run = ada.ask("general", "@builder go");
  await("it streams", [&] { return ada.run(run)["text"] == "one "; });

  first.kill();
  ben.work().write("killed", "");
  await("it goes on", [&] { return std::filesystem::exists(ben.work() / "said"); });
  balancer.redirect(second.port());
  await("it streams again", [&] { return ada.run(run)["text"] == "one two "; });
  ben.work().write("back", "");

  EXPECT_EQ(ada.await_end(run)["status"], "completed");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder go", "one two three"));
  EXPECT_EQ(ben.work().read("log"), "ran\n");
}

TEST(HubsWithNodes, TakeOfflineTheNodesOfAHubThatIsCutOffUntilItIsBack) {
  const TestDatabase database;
  FaultyProxy link(TestDatabase::port());
  const TestHub left(on(database.url(), {"--heartbeat", "100ms"}));
  const TestHub right(on(database.url_through(link.port()), {"--heartbeat", "2s"}));
  const Api ada = left.join("ada");
  TestNode ben;
  ben.join(at(right, left.join("root", "admin")).call("invites.create")["url"], "ben");
  ben.start();
  const auto times = [&](const Json& event) {
    return std::ranges::count(column(ada.call("events.list", {{"after", 0}})["events"], "event"),
                              event);
  };
  await("it is online", [&] { return times("node.online") > 0; });
  link.cut();
  await("it is offline", [&] { return listed(ada, "nodes", "online").at(0) == false; });
  const auto before = times("node.online");
  link.restore();
  await("it is online again", [&] { return times("node.online") > before; });
}

TEST(AHubWithoutStatistics, FindsARepeatedSendAndItsThreadWithoutWalkingItsChannel) {
  const TestDatabase database;
  TestHub hub(on(database.url(), {}));
  const Api ada = hub.join("ada");
  const Json request{{"channel", "general"}, {"text", "once"}, {"idempotencyKey", "k"}};
  const Json sent = ada.call("messages.send", request);
  hub.stop();
  sql::Database db = database.open();
  db.run("ALTER TABLE messages SET (autovacuum_enabled = false)");
  db.run(
      "INSERT INTO messages (position, id, channel, author, starts_thread, was_first, posted_as, "
      "created_at, request_key, text) SELECT n, 'msg_' || n, channel, author, 1, 1, posted_as, "
      "created_at, md5(n::text), text FROM messages, generate_series(1001, 51000) n "
      "WHERE text = 'once'");
  db.run("UPDATE workspaces SET last_seq = 51000, indexed_seq = 51000");
  hub.start();

  EXPECT_EQ(at(hub, ada).call("messages.send", request)["message"]["id"], sent["message"]["id"]);
  const Json thread = at(hub, ada).call("threads.get", {{"threadId", sent["message"]["threadId"]}});
  EXPECT_EQ(thread["messages"].size(), 1U);

  hub.stop();
  await("its connections have ended, and so reported what they read", [&] {
    return db.get<int>(
               "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()") == 1;
  });
  EXPECT_LT(db.get<int>("SELECT CAST(SUM(idx_tup_read) AS BIGINT) FROM pg_stat_user_indexes "
                        "WHERE relname = 'messages'"),
            1000);
}

}  // namespace
}  // namespace spoke::testing
