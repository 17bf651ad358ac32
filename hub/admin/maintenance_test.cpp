#include "shared/api/frames.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

using namespace std::string_literals;

Finished command(Words arguments, const Environment& environment = {}) {
  arguments.insert(arguments.begin(), built("spoke-hub"));
  return run(arguments, environment);
}

// What went to stderr.
std::string refusal(const Words& arguments, const Environment& environment = {}) {
  const Finished finished = command(arguments, environment);
  EXPECT_NE(finished.code, 0);
  return finished.out + finished.err;
}

void postgres_tool(const std::string& name, Words arguments) {
  arguments.insert(arguments.begin(),
                   Path(environment_variable("SPOKE_TEST_POSTGRES_BIN").value()) / name);
  output_of(run(arguments));
}

// It notes each request in the file `log`, and answers once the file `go` is there.
constexpr const char* kGated =
    "cat >> log; echo >> log; until [ -e go ]; do sleep 0.05; done; printf done";

Json everything(const Api& api) {
  Json all{api.call("events.list", {{"after", 0}}),
           api.call("messages.search", {{"query", "uber"}}),
           api.call("hub.identify", {{"nonce", "n"}})["key"]};
  for (const std::string noun : {"members", "channels", "messages", "runs", "tasks", "agents"}) {
    all.push_back(api.call(noun + ".list", {{"channel", "general"}}));
  }
  return all;
}

TEST(Migrate, KeepsHistoryCursorsAndCredentials) {
  const TestDatabase database;
  TestHub hub;
  const Api ada = hub.join("ada", "admin");
  TestNode ben(hub, "ben");
  ben.add_agent("builder", kGated);
  ben.work().write("go", "");
  ada.await_end(ada.ask("general", "@builder before"));
  const std::string bytes = to_base64("\0\xff"s);
  const Json file =
      ada.call("artifacts.upload", {{"name", "f"}, {"data", bytes}})["artifact"]["id"];
  ada.call("messages.send",
           {{"channel", "general"}, {"text", "Über\1"}, {"artifactIds", Json::array({file})}});
  ada.call("tasks.create", {{"title", "later"}});
  const Words migrate{"migrate", "--data", hub.data(), "--to", database.url()};
  EXPECT_THAT(refusal(migrate), HasSubstr("stop it first"));
  ben.stop();
  await("it is offline", [&] { return listed(ada, "nodes", "online").at(0) == false; });
  const std::string waiting = ada.ask("general", "@builder across");
  const Json before = everything(ada);
  hub.stop();

  const Finished moved = command(migrate);
  EXPECT_EQ(moved.code, 0) << moved.err;
  EXPECT_THAT(moved.err, Not(HasSubstr(TestDatabase::password())));
  EXPECT_THAT(refusal(migrate), HasSubstr("already holds"));
  std::filesystem::remove_all(hub.data());
  hub.move_to({"--database", database.url()});
  hub.start();

  EXPECT_EQ(everything(ada), before);
  EXPECT_EQ(before[1]["messages"].size(), 1U);
  EXPECT_EQ(ada.call("artifacts.download", {{"artifactId", file}})["data"], bytes);
  ben.start();
  EXPECT_EQ(ada.await_end(waiting)["text"], "done");
  EXPECT_EQ(ben.work().read("log"), "@builder before\n@builder across\n");
  EXPECT_FALSE(std::filesystem::exists(hub.data()));
}

// A copy is taken while one run is running and a task waits. Both finish, and then the hub goes
// back to the copy.
struct Restore : ::testing::Test {
  static void check(TestHub& hub, const std::function<void()>& save,
                    const std::function<void()>& load) {
    const Api ada = hub.join("ada", "admin");
    TestNode ben(hub, "ben");
    ben.add_agent("builder", kGated);
    const std::string run = ada.ask("general", "@builder one");
    await("it runs", [&] { return !ben.work().read("log").empty(); });
    const Json queued{{"title", "two"}, {"agent", "builder"}, {"maxAttempts", 3}};
    const Json tasks{ada.call("tasks.create", queued)["task"]["id"],
                     ada.call("tasks.create", queued)["task"]["id"]};
    save();
    ben.work().write("go", "");
    await("all is done", [&] {
      return listed(ada, "tasks", "status") == std::vector<Json>{"completed", "completed"};
    });
    ben.add_agent("late", "printf late");
    const Json lost = ada.call("hub.status");
    const auto tail = ben.spawn({"tail"});
    tail->await_output("Following");

    load();

    EXPECT_EQ(ada.run(run)["error"]["code"], "restored");
    EXPECT_THAT(listed(ada, "tasks", "status"), ElementsAre("failed", "failed"));
    EXPECT_GT(ada.call("hub.status")["seq"], lost["seq"]);
    EXPECT_THAT(ada.attempt("events.list", {{"after", lost["seq"]}}),
                FailsWith(Errc::cursor_expired));
    EXPECT_THAT(ada.attempt("events.list", {{"after", lost["seq"]}, {"epoch", lost["epoch"]}}),
                FailsWith(Errc::cursor_expired));
    tail->await_output("gone back");
    EXPECT_EQ(ada.await_end(ada.ask("general", "@builder three"))["status"], "completed");
    tail->await_output("@builder three");
    EXPECT_EQ(ben.work().read("log"), "@builder one\ntwo\ntwo\n@builder three\n");
    EXPECT_THAT(ben.process().err(), HasSubstr("restored"));
    ben.add_agent("late", "printf again");
    EXPECT_EQ(ada.await_end(ada.ask("general", "@late go"))["text"], "again");
  }

  Scratch files;
};

TEST_F(Restore, FromABackupRerunsNothingAndExpiresCursors) {
  TestHub hub;
  check(
      hub, [&] { output_of(command({"backup", "--data", hub.data(), "--to", files / "copy"})); },
      [&] {
        hub.stop();
        hub.move_to({"--data", files / "copy"});
        hub.start();
      });
}

TEST_F(Restore, FromADumpOfPostgresRerunsNothingAndExpiresCursors) {
  const TestDatabase database;
  const TestDatabase fresh;
  TestHub hub({"--database", database.url()});
  check(
      hub, [&] { postgres_tool("pg_dump", {"-Fc", "-f", files / "dump", database.url()}); },
      [&] {
        hub.stop();
        postgres_tool("pg_restore", {"-d", fresh.url(), files / "dump"});
        output_of(command({"restored", "--database", fresh.url()}));
        hub.move_to({"--database", fresh.url()});
        hub.start();
      });
}

TEST_F(Restore, IsNoticedByAHubThatRunsThroughIt) {
  const TestDatabase database;
  const TestHub hub({"--database", database.url(), "--heartbeat", "1h"});
  const Api ada = hub.join("ada");
  const Json before = ada.call("hub.status");
  WsClient reader(ada);
  reader.call("events.subscribe");
  ada.send("general", "lost");
  reader.next_event("message.created");

  sql::Database db = database.open();
  sql::Transaction failover(db, sql::Transaction::Mode::write);
  const auto seq = before["seq"].get<std::int64_t>();
  db.run("DELETE FROM messages WHERE position > $1", seq);
  db.run("DELETE FROM message_words");
  db.run("UPDATE workspaces SET last_seq = $1, indexed_seq = 0", seq);
  failover.commit();
  ada.send("general", "in its place");

  EXPECT_EQ(reader.await_close().code, kCloseCursorExpired);
  EXPECT_NE(ada.call("hub.status")["epoch"], before["epoch"]);
  WsClient again(ada);
  again.call("events.subscribe");
  ada.send("general", "live");
  EXPECT_EQ(again.next_event()["payload"]["message"]["text"], "live");
}

TEST(Backup, HasANewEpochAtEachRestoreAndOverwritesNothing) {
  const Scratch files;
  TestHub hub;
  const Api ada = hub.join("ada");
  ada.send("general", "kept");
  const Words backup{"backup", "--data", hub.data(), "--to", files / "copy"};
  output_of(command(backup));
  EXPECT_THAT(refusal(backup), HasSubstr("already holds"));
  EXPECT_THAT(refusal({"backup", "--data", files / "typo", "--to", files / "other"}),
              HasSubstr("no hub's data"));
  EXPECT_THAT(refusal(backup, {{"SPOKE_DATABASE", "postgresql://db/spoke"}}), HasSubstr("pg_dump"));

  std::set<Json> epochs{ada.call("hub.status")["epoch"]};
  for (const char* name : {"first", "second", "second"}) {
    hub.stop();
    if (!std::filesystem::exists(files / name)) std::filesystem::copy(files / "copy", files / name);
    hub.move_to({"--data", files / name});
    hub.start();
    epochs.insert(ada.call("hub.status")["epoch"]);
    EXPECT_THAT(found(ada, "kept"), ElementsAre("kept"));
  }
  EXPECT_EQ(epochs.size(), 3U);
}

TEST(Backup, GivesHigherSeqsAndLeasesThanWereLostAtEachRestore) {
  const Scratch files;
  TestHub hub;
  const Api ada = hub.join("ada");
  output_of(command({"backup", "--data", hub.data(), "--to", files / "copy"}));
  std::vector<std::int64_t> numbers;
  for (const char* name : {"first", "second", "third"}) {
    numbers.push_back(ada.send("general", name)["message"]["seq"]);
    EXPECT_THAT(found(ada, name), ElementsAre(name));
    ada.call("tasks.create", {{"title", name}});
    numbers.push_back(std::stoll(ada.call("tasks.claim")["lease"].get<std::string>()));
    hub.stop();
    std::filesystem::copy(files / "copy", files / name);
    hub.move_to({"--data", files / name});
    hub.start();
  }
  EXPECT_EQ(std::ranges::adjacent_find(numbers, std::greater_equal()), numbers.end());
}

TEST(DatabasePassword, IsInNoOutput) {
  const ReservedPort closed;
  const std::string url = "postgresql://ada:hunter2@" + closed.address() + "/spoke";
  const std::string shown = output_of(command({"config"}, {{"SPOKE_DATABASE", url}}));
  EXPECT_THAT(shown, HasSubstr("postgresql://ada@" + closed.address() + "/spoke"));
  EXPECT_THAT(shown, Not(HasSubstr("hunter2")));
  for (const std::string& given : {url, "postgresql://ada:hunter2%@" + closed.address()}) {
    for (const char* name : {"serve", "invite", "restored"}) {
      EXPECT_THAT(refusal({name, "--database", given}),
                  ::testing::AllOf(HasSubstr("postgresql://"), Not(HasSubstr("hunter2"))));
    }
  }
}

TEST(Search, FindsTheSameOnBothStores) {
  const TestDatabase database;
  const Words roomy{"--max-text-bytes", "2000000"};
  const TestHub sqlite(roomy);
  const TestHub postgres({"--database", database.url(), roomy[0], roomy[1]});
  std::string many;
  std::string repeated;
  for (int i = 0; i < 20'000; ++i) many += "w" + std::to_string(i) + std::string(50, 'x') + " ";
  for (int i = 0; i < 20'000; ++i) repeated += "a ";
  const std::string word(3000, 'z');
  const Words texts{"Ünïcode ΣΟΦΊΑ straße", "the oldest",    "the running of tests",
                    "tests of the running", "नमस्ते दुनिया",    "سلام،دنیا",
                    "one\1inside",          "it's a:b & !c", many + "last one",
                    repeated + "far apart", word + "a",      word + "b"};
  const Words queries{"unicode",
                      "σοφία",
                      "STRA",
                      "strasse",
                      "the",
                      "run",
                      "ran",
                      "\"of te\"",
                      "\"run of\"",
                      "नमस्ते",
                      "دنیا",
                      "، the",
                      "،",
                      "inside",
                      "one\1in",
                      "it's",
                      "a:b",
                      "!c",
                      "w19999",
                      "\"last one\"",
                      "\"one last\"",
                      "\"a far apa\"",
                      "\"apart far\"",
                      word.substr(0, 500),
                      word.substr(0, 500) + "y"};
  std::vector<std::map<std::string, std::vector<Json>>> results;
  for (const TestHub* hub : {&sqlite, &postgres}) {
    const Api ada = hub->join("ada");
    for (const std::string& text : texts) {
      ada.send("general", text);
      // PostgreSQL finds the newest 20,000 seqs in one way and the older in another.
      open_store(*hub).run("UPDATE workspaces SET last_seq = last_seq + 1999");
    }
    await_index(*hub);
    auto& result = results.emplace_back();
    for (const std::string& query : queries) {
      result[query] = column(ada.call("messages.search", {{"query", query}})["messages"], "seq");
    }
  }
  EXPECT_EQ(results[0], results[1]);
  EXPECT_EQ(std::ranges::count_if(results[1], [](const auto& each) { return each.second.empty(); }),
            7);
}

}  // namespace
}  // namespace spoke::testing
