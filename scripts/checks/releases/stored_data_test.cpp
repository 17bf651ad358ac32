#include <regex>

#include "scripts/checks/releases/releases.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/test_device.hpp"
#include "shared/testing/test_node.hpp"

// This build, on what each release stored. record.sh says what is in that.
namespace spoke::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// However old the data gets, nothing in it may time out.
const Words kForEver{"--event-retention", "36500d", "--key-retention",     "36500d",
                     "--queue-timeout",   "36500d", "--node-lost-timeout", "36500d"};

void load_sqlite(const Path& file, const std::string& dump) {
  std::filesystem::create_directories(file.parent_path());
  output_of(run({"sqlite3", "-bail", file}, {}, dump));
}

// As JSON Patch operations. A new field is no difference, but a new item in a list is.
std::vector<Json> differences(const Json& then, const Json& now) {
  std::vector<Json> found;
  for (const Json& change : Json::diff(then, now)) {
    if (change["op"] != "add" || change["path"].get<std::string>().ends_with("/-")) {
      found.push_back(change);
    }
  }
  return found;
}

// 1.0.0 kept a text that had been edited out, counted the time that the hub was away, and gave an
// unknown cost as 0.
Json as_it_should_be(std::string text, const Json& now) {
  constexpr std::string_view kEditedOut = "a typo";
  for (std::size_t at = 0; (at = text.find(kEditedOut)) != std::string::npos;) {
    text.replace(at, kEditedOut.size(), "mended");
  }
  Json expected = must(parse_json(text));
  if (const Json::json_pointer expiry("/approvals/0/expiresAt"); expected.contains(expiry)) {
    EXPECT_GE(now.at(expiry), expected[expiry]);
    expected[expiry] = now.at(expiry);
  }
  if (expected.contains("usage")) {
    for (Json& spending : expected["usage"]) {
      if (spending["costUsd"] == 0) spending["costUsd"] = nullptr;
    }
  }
  return expected;
}

class StoredBy : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
 public:
  StoredBy() {
    hub.stop();
    if (std::get<1>(GetParam()) == "sqlite") {
      load_sqlite(files.path() / "hub.db", kept("hub.sql"));
      hub.move_to({"--data", files.path()});
    } else {
      const Path bin = environment_variable("SPOKE_TEST_POSTGRES_BIN").value_or("");
      const std::string url = database.emplace().url();
      output_of(run({bin / "psql", "--set=ON_ERROR_STOP=1", url}, {}, kept("hub-postgres.sql")));
      hub.move_to({"--database", url});
    }
  }

  static std::string kept(const std::string& file) {
    return kept_of(std::get<0>(GetParam()), file);
  }

  Api as(const std::string& name) const { return {hub.url(), known["tokens"].at(name)}; }

  Scratch files;
  std::optional<TestDatabase> database;
  TestHub hub{kForEver};
  Json known = must(parse_json(kept("answers.json")));
};

TEST_P(StoredBy, AHubGivesTheSameAnswers) {
  hub.start();
  ASSERT_FALSE(known["calls"].empty());
  for (const Json& call : known["calls"]) {
    const Json now = as(call["caller"]).call(call["method"], call["params"]);
    // A trigger's URL has the port that the hub listens on today.
    const std::string then =
        std::regex_replace(dump_json(call["result"]), std::regex("https://[0-9.:]+/hooks/"),
                           hub.tls_url() + "/hooks/");
    EXPECT_THAT(differences(as_it_should_be(then, now), now), IsEmpty())
        << call["method"] << call["params"];
  }
  EXPECT_EQ(as("ben").call("tools.invoke", {{"name", "mirror"}})["error"]["code"], "forbidden");
  EXPECT_THAT(dump_json(as("vi").call("inbox.list")), HasSubstr("my_var @vi"));
  EXPECT_THAT(as("gone").attempt("hub.status"), FailsWith(Errc::unauthorized));
  const Json joined =
      Api{hub.url()}.call("invites.accept", {{"invite", known["invite"]}, {"name", "late"}});
  EXPECT_EQ(joined["member"]["role"], "viewer");
}

TEST_P(StoredBy, ANodeGoesOnWhereItStopped) {
  hub.start();
  TestNode node;
  load_sqlite(Path(node.home()) / "node.db", kept("node.sql"));
  // This checks the hub's key against the one that the node has kept.
  output_of(node.spoke({"hub-url", hub.tls_url()}));
  node.start();

  const Api ben = as("ben");
  EXPECT_EQ(ben.await_end(known["unreportedRun"])["text"], "finished alone");
  EXPECT_EQ(ben.await_end(known["queuedRun"])["text"], "@SHOUT LATER");
  await("the outbox is sent",
        [&] { return ::testing::Matches(Contains("from the outbox"))(ben.texts("general")); });

  node.json({"approve", known["approval"]});
  EXPECT_EQ(ben.await_end(known["waitingRun"])["text"], "may I?");
  EXPECT_EQ(ben.await_end(as("ci").ask("general", "@shout no"))["error"]["code"], "denied");
  EXPECT_EQ(node.json({"instructions"})["accepted"], true);
  EXPECT_THAT(output_of(node.spoke({"outbox"})), HasSubstr("refused for good"));
}

TEST_P(StoredBy, ANodesOwnerIsNotLockedOutByDeviceKeys) {
  hub.start();
  TestNode node;
  load_sqlite(Path(node.home()) / "node.db", kept("node.sql"));
  output_of(node.spoke({"hub-url", hub.tls_url()}));
  node.start();
  node.add_agent("private", "cat", {"--others", "deny"});
  const Api old_browser =
      hub.sign_in(node.json({"status"})["workspaces"][0]["member"]).with_device();

  EXPECT_EQ(output_of(node.spoke({"ask", "private", "as before"})), "as before");
  EXPECT_THAT(dump_json(old_browser.await_end(old_browser.ask("@private", "hi"))["error"]),
              HasSubstr("spoke open"));

  const Api browser = open_link(hub.url(), node.json({"open", "--print"})["url"]);
  EXPECT_EQ(browser.await_end(browser.ask("@private", "hi"))["text"], "hi");
}

// Every column with its type and default, and every index, whatever their order.
Words schema_of(sql::Database db) {
  if (db.dialect() == sql::Dialect::sqlite) {
    return db.all<std::string>(R"sql(
      SELECT s.name || '.' || c.name || ' ' || c.type || c."notnull" || IFNULL(c.dflt_value, '') || c.pk
      FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table'
      UNION SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL ORDER BY 1)sql");
  }
  return db.all<std::string>(R"sql(
    SELECT CONCAT_WS(' ', table_name, column_name, data_type, is_nullable, column_default, collation_name)
    FROM information_schema.columns WHERE table_schema = 'public'
    UNION SELECT REGEXP_REPLACE(indexdef, 'INDEX \S+', '') FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1)sql");
}

TEST_P(StoredBy, AHubGetsTheSchemaOfANewOne) {
  hub.start();
  const Scratch empty;
  const TestDatabase other;
  TestHub fresh;
  fresh.stop();
  fresh.move_to(database ? Words{"--database", other.url()} : Words{"--data", empty.path()});
  fresh.start();

  const Words expected = schema_of(open_store(fresh));
  EXPECT_GT(expected.size(), 250U);
  EXPECT_THAT(schema_of(open_store(hub)), ::testing::UnorderedElementsAreArray(expected));
}

// These write to the tables as the first release had them.
using UpgradeFrom = StoredBy;

TEST_P(UpgradeFrom, AMentionPastTheReadMarkStaysUnread) {
  sql::Database db = open_store(hub);
  for (const int seq : {10'000, 20'000}) {
    db.run(R"sql(
      INSERT INTO messages (workspace, seq, id, channel_id, thread_id, starts_thread, author_id,
                            created_at, truncated, mentions, artifact_ids, text)
      SELECT 1, $1, 'msg_' || $2, c.id, 'thread_' || $2, 1, p.id, 0, 0, 'ada', '', $2
      FROM channels c, principals p
      WHERE c.workspace = 1 AND c.name = 'general' AND p.workspace = 1 AND p.name = 'ben')sql",
           seq, std::to_string(seq));
  }
  db.run("UPDATE workspaces SET last_seq = 20000 WHERE id = 1");
  db.run("DELETE FROM read_marks");
  db.run(R"sql(
    INSERT INTO read_marks (principal_id, channel_id, seq) SELECT p.id, c.id, 10000
    FROM channels c, principals p WHERE c.workspace = 1 AND c.name = 'general' AND p.workspace = 1)sql");

  hub.start();

  EXPECT_THAT(column(as("ada").call("unread.mentions")["messages"], "text"),
              ::testing::ElementsAre("20000"));
}

TEST_P(UpgradeFrom, AnUpgradeThatIsKilledGoesOnAtTheNextStart) {
  // Far apart, so that each is a slice of its own.
  constexpr int kMore = 400;
  sql::Database db = open_store(hub);
  db.run(R"sql(
    WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < $1)
    INSERT INTO messages (workspace, seq, id, channel_id, thread_id, starts_thread, author_id,
                          created_at, truncated, mentions, artifact_ids, text)
    SELECT 1, n * 10000, 'msg_' || n, c.id, 'thread_' || n, 1, p.id, 0, 0, '', '', 'added'
    FROM counter, channels c, principals p
    WHERE c.workspace = 1 AND c.name = 'general' AND p.workspace = 1 AND p.name = 'ada')sql",
         kMore);
  db.run("UPDATE workspaces SET last_seq = $1 * 10000 WHERE id = 1", kMore);
  const int before = db.get<int>("SELECT COUNT(*) FROM messages");
  Words command{built("spoke-hub"), "invite"};
  command.insert(command.end(), hub.store().begin(), hub.store().end());
  {
    Child upgrading(command);
    upgrading.await_output("% done");
    upgrading.signal(SIGKILL);
    upgrading.wait();
  }
  ASSERT_GT(db.get<int>("SELECT COUNT(*) FROM upgrade_slices"), 0);

  hub.start();

  EXPECT_THAT(hub.process().err(), HasSubstr("100% done"));
  EXPECT_EQ(open_store(hub).get<int>("SELECT COUNT(*) FROM messages"), before);
  EXPECT_EQ(std::ranges::count(as("ada").texts("general"), "added"), kMore);
}

TEST_P(UpgradeFrom, NoUpgradeBeginsUnderARunningHub) {
  // What a hub of 1.0.0 holds for as long as it runs.
  const auto lock = must(FileLock::try_take(files.path() / "hub.lock"));
  std::optional<sql::Database> doorbell;
  if (database)
    doorbell.emplace(database->open()).run("SET application_name = 'spoke-hub doorbell'");

  const Finished invite = run({built("spoke-hub"), "invite", hub.store().at(0), hub.store().at(1)});

  EXPECT_THAT(invite.err, HasSubstr("stop that hub"));
  EXPECT_EQ(open_store(hub).driver().schema_version(), 1U);
}

TEST(StoredByTheFirstRelease, KeepsATaskThatWasRetriedAfterItsPostWasDeleted) {
  const Scratch files;
  // The task has had two runs, and the message of the failed one is gone.
  load_sqlite(files.path() / "hub.db", kept_of("1.0.0", "hub.sql") + R"sql(
    INSERT INTO task_steps (task_id, seq, at, event, run_id)
    SELECT t.id, r.seq + 1000, 0, 'dispatched', r.id FROM tasks t, runs r
    WHERE t.title = 'Some day' AND (r.status = 'failed' OR r.status = 'waiting');
    UPDATE tasks SET thread_id = 'thread_of_its_posts' WHERE title = 'Some day';
    DELETE FROM messages WHERE text = 'go';)sql");
  TestHub hub(kForEver);
  hub.stop();
  hub.move_to({"--data", files.path()});
  hub.start();

  const Json tasks = hub.sign_in("ada").call("tasks.list")["tasks"];
  EXPECT_THAT(column(tasks, "title"), Contains("Some day"));
  EXPECT_THAT(column(hub.sign_in("ada").call("runs.list")["runs"], "status"), Contains("waiting"));
}

TEST(StoredByTheFirstRelease, IsRidOfTheTextThatItKept) {
  const Scratch files;
  const Path file = files.path() / "hub.db";
  load_sqlite(file, kept_of("1.0.0", "hub.sql"));
  // As if the message of a waiting run had been edited, and that of a task's run deleted;
  // and as if a channel and an answer had been deleted.
  load_sqlite(file, R"sql(
    INSERT INTO original_requests SELECT run_id, detail FROM approvals;
    UPDATE messages SET text = 'may we?', edited_at = created_at + 1 WHERE text = 'may I?';
    UPDATE tasks SET title = 'Use hunter2', thread_id = 'thread_gone' WHERE title = 'Some day';
    UPDATE task_steps SET run_id = (SELECT id FROM runs WHERE status = 'failed')
    WHERE task_id = (SELECT id FROM tasks WHERE thread_id = 'thread_gone');
    DELETE FROM events WHERE workspace = 1 AND seq IN (SELECT seq FROM messages WHERE text = 'go');
    DELETE FROM messages WHERE text = 'go';
    INSERT INTO events SELECT 1, 900, 'channel.deleted', 0, NULL, NULL, '', '',
      '{"payload":{"channel":{"topic":"old topic"}}}';
    INSERT INTO events SELECT 1, 901, 'exec.started', 0, MIN(run_id), NULL, '', '', '"old command"'
    FROM messages;
    UPDATE runs SET text = '' WHERE id = (SELECT MIN(run_id) FROM messages);
    DELETE FROM messages WHERE run_id = (SELECT MIN(run_id) FROM messages);
    UPDATE workspaces SET last_seq = 901 WHERE id = 1;
    INSERT INTO message_words (rowid, words) VALUES (1, 'zzindexed');
    INSERT INTO message_words (message_words, rowid, words) VALUES ('delete', 1, 'zzindexed');)sql");
  // And as if SQLite had moved a row, and left its old copy in the middle of a page.
  const std::size_t page = std::stoul(output_of(
      run({"sqlite3", file, "SELECT rootpage FROM sqlite_schema WHERE name = 'reactions'"})));
  must(write_file(file, must(read_file(file)).replace((page * 4096) - 2048, 9, "moved row")));
  const Words texts{"a typo",    "may I?",    "hunter2",    "zzindexed",
                    "moved row", "old topic", "old command"};
  for (const std::string& text : texts) ASSERT_THAT(must(read_file(file)), HasSubstr(text));

  TestHub hub(kForEver);
  hub.stop();
  hub.move_to({"--data", files.path()});
  hub.start();

  for (const std::string& text : texts) {
    await("the files are rid of " + text, [&] {
      return (must(read_file(file)) + must(read_file(files / "hub.db-wal"))).find(text) ==
             std::string::npos;
    });
  }
}

TEST(StoredByTheFirstRelease, EndsASignInWithTheNodeWhoseLinkMadeIt) {
  const Scratch files;
  load_sqlite(
      files.path() / "hub.db",
      kept_of("1.0.0", "hub.sql") +
          "UPDATE invites SET node_id = (SELECT id FROM nodes) WHERE member_id IS NOT NULL;");
  TestHub hub(kForEver);
  hub.stop();
  hub.move_to({"--data", files.path()});
  hub.start();
  const Json tokens = must(parse_json(kept_of("1.0.0", "answers.json")))["tokens"];
  const Api browser{hub.url(), tokens["ada"]};

  hub.sign_in("ada").call("nodes.revoke",
                          {{"nodeId", browser.call("nodes.list")["nodes"][0]["id"]}});

  EXPECT_THAT(browser.attempt("hub.status"), FailsWith(Errc::unauthorized));
  EXPECT_TRUE((Api{hub.url(), tokens["ben"]}.attempt("hub.status")));
}

INSTANTIATE_TEST_SUITE_P(Releases, StoredBy,
                         ::testing::Combine(::testing::ValuesIn(releases()),
                                            ::testing::Values("sqlite", "postgres")));
INSTANTIATE_TEST_SUITE_P(FirstRelease, UpgradeFrom,
                         ::testing::Combine(::testing::Values(std::string("1.0.0")),
                                            ::testing::Values("sqlite", "postgres")));

}  // namespace
}  // namespace spoke::testing
