#include "shared/sql/database.hpp"

#include <array>
#include <future>
#include <numeric>
#include <random>

#include "shared/sql/sqlite.hpp"
#include "shared/sql/sqlite_vfs.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::sql {
namespace {

using ::testing::ElementsAre;
using testing::must;

constexpr std::array<std::string_view, 2> kSteps{
    "CREATE TABLE notes (id INTEGER PRIMARY KEY, text TEXT); CREATE INDEX by_text ON notes (text)",
    "CREATE TABLE tags (note INTEGER REFERENCES notes)"};

struct Span {
  TimePoint start;
  double hours = 0;
};
BOOST_DESCRIBE_STRUCT(Span, (), (start, hours))

struct Record {
  RunId id;
  Errc code = Errc::unavailable;
  std::optional<Span> span;
  std::vector<std::string> handles;
  bool done = false;
};
BOOST_DESCRIBE_STRUCT(Record, (), (id, code, span, handles, done))

struct Sql : ::testing::Test {
  std::vector<std::string> notes() { return db.all<std::string>("SELECT text FROM notes"); }

  testing::Scratch scratch;
  Database db{scratch / "test.db"};
};

TEST_F(Sql, MigrationAppliesOnlyTheStepsThatAreNew) {
  must(db.migrate(std::span(kSteps).first(1)));
  db.run("INSERT INTO notes VALUES (1, 'kept')");

  Database upgraded(scratch / "test.db");
  must(upgraded.migrate(kSteps));
  must(upgraded.migrate(kSteps));
  EXPECT_EQ(upgraded.run("INSERT INTO tags VALUES (1)"), 1);
  EXPECT_THAT(notes(), ElementsAre("kept"));
}

TEST_F(Sql, ANewerSchemaIsRefusedAndLeftAlone) {
  must(db.migrate(kSteps));
  EXPECT_THAT(db.migrate(std::span(kSteps).first(1)),
              testing::FailsSaying(Errc::conflict, "newer Spoke"));
  EXPECT_EQ(db.get<int>("PRAGMA user_version"), 2);
  EXPECT_FALSE(db.in_transaction());
}

TEST_F(Sql, AMigrationThatFailsChangesNothing) {
  constexpr std::array<std::string_view, 2> kBroken{kSteps[0], "CREATE NONSENSE"};
  EXPECT_THROW(must(db.migrate(kBroken)), DatabaseError);
  EXPECT_TRUE(db.migrate(kSteps));
}

TEST_F(Sql, SeveralProgramsCanCreateOneFileAtOnce) {
  std::array<std::future<Result<>>, 4> starts;
  for (auto& start : starts) {
    start = std::async(std::launch::async,
                       [this] { return Database(scratch / "new.db").migrate(kSteps); });
  }
  for (auto& start : starts) EXPECT_TRUE(start.get());
}

TEST_F(Sql, CommitsAreSyncedAndReferencesChecked) {
  must(db.migrate(kSteps));
  EXPECT_EQ(db.get<std::string>("PRAGMA journal_mode"), "wal");
  EXPECT_EQ(db.get<int>("PRAGMA synchronous"), 2);
  EXPECT_THROW(db.run("INSERT INTO tags VALUES ($1)", 7), DatabaseError);
  db.run("INSERT INTO notes VALUES (7, '')");
  EXPECT_EQ(db.run("INSERT INTO tags VALUES ($1)", 7), 1);
}

TEST_F(Sql, ParametersGoByTheirNumber) {
  EXPECT_EQ(db.get<std::string>("SELECT $2 || $1 || $2", "a", "b"), "bab");
}

TEST_F(Sql, AJsonPathIsNoParameter) {
  EXPECT_EQ(db.get<int>("SELECT json_extract($1, '$.size')", R"({"size":3})"), 3);
}

TEST_F(Sql, EmptyTextIsNotNull) {
  using Text = std::optional<std::string>;
  EXPECT_EQ(db.get<Text>("SELECT $1", Text("")), "");
  EXPECT_EQ(db.get<Text>("SELECT $1", Text()), std::nullopt);
}

TEST_F(Sql, ColumnsFillAStructByName) {
  const TimePoint now = current_time();
  const auto record = db.get<Record>(
      "SELECT $6 AS done, $1 AS id, $2 AS code, $4 AS span_hours, $3 AS span_start, $5 AS handles",
      RunId{"r"}, Errc::conflict, now, 1.5, std::vector<std::string>{"ada", "ben"}, true);
  EXPECT_EQ(record.id.value, "r");
  EXPECT_EQ(record.code, Errc::conflict);
  EXPECT_EQ(record.span.value().start, now);
  EXPECT_EQ(record.span.value().hours, 1.5);
  EXPECT_THAT(record.handles, ElementsAre("ada", "ben"));
  EXPECT_TRUE(record.done);
}

TEST_F(Sql, AFieldWithoutAValueKeepsItsDefault) {
  const auto record = db.get<Record>("SELECT NULL AS span_start, 'ada' AS handles");
  EXPECT_EQ(record.code, Errc::unavailable);
  EXPECT_FALSE(record.span);
  EXPECT_THAT(record.handles, ElementsAre("ada"));
}

TEST_F(Sql, AColumnWithoutAFieldIsNamed) {
  EXPECT_THAT([&] { db.get<Record>("SELECT 'r' AS id, 1 AS finished"); },
              ::testing::ThrowsMessage<DatabaseError>(::testing::HasSubstr("finished")));
}

TEST_F(Sql, AMissingRowIsEmptyOrAnErrorAsAsked) {
  EXPECT_EQ(db.one<int>("SELECT 1 WHERE 0"), std::nullopt);
  EXPECT_THROW(db.get<int>("SELECT 1 WHERE 0"), DatabaseError);
}

TEST_F(Sql, OthersSeeATransactionOnlyIfItCommits) {
  must(db.migrate(kSteps));
  Database writer(scratch / "test.db");
  for (const bool commit : {false, true}) {
    Transaction transaction(writer, Transaction::Mode::write);
    writer.run("INSERT INTO notes (text) VALUES ($1)", commit ? "kept" : "dropped");
    EXPECT_THAT(notes(), ElementsAre());
    if (commit) transaction.commit();
  }
  EXPECT_THAT(notes(), ElementsAre("kept"));
}

// With `secure_delete` alone, a few of these stay behind in the pages that they were moved from.
TEST_F(Sql, NoCopyOfADeletedRowIsLeftOnceTheLogIsEmptied) {
  constexpr int kRows = 6000;
  must(db.migrate(kSteps));
  db.run("DROP INDEX by_text");
  std::vector<int> ids(kRows);
  std::iota(ids.begin(), ids.end(), 0);
  // NOLINTNEXTLINE(bugprone-random-generator-seed,cert-msc51-cpp): the same rows move each time
  std::minstd_rand random(1);
  Transaction transaction(db, Transaction::Mode::write);
  for (const int id : ids) {
    db.run("INSERT INTO notes VALUES ($1, $2)", id,
           (id % 2 == 0 ? "secret" : "public") + std::string(100 + (random() % 500), '.'));
  }
  std::ranges::shuffle(ids, random);
  for (const int id : ids) db.run("UPDATE notes SET text = text || '........' WHERE id = $1", id);
  for (const int id : ids) db.run("DELETE FROM notes WHERE id = $1 AND id % 2 = 0", id);
  transaction.commit();

  ASSERT_TRUE(empty_log(db, testing::kPatience));

  EXPECT_EQ(scratch.read("test.db").find("secret"), std::string::npos);
  EXPECT_EQ(scratch.read("test.db-wal"), "");
  EXPECT_EQ(notes().size(), kRows / 2U);
  EXPECT_EQ(db.get<std::string>("PRAGMA integrity_check"), "ok");
}

TEST_F(Sql, ALongLogIsCutInStepsAndACrashBetweenThemLosesNothing) {
  must(db.migrate(kSteps));
  db.run("DROP INDEX by_text");
  db.get<int>("PRAGMA wal_autocheckpoint = 0");
  db.run("INSERT INTO notes VALUES (1, 'old')");
  db.run("INSERT INTO notes VALUES (2, $1)", std::string(std::size_t{5} * kLogStepBytes / 2, 'x'));
  db.run("DELETE FROM notes WHERE id = 2");
  db.run("UPDATE notes SET text = 'new'");
  const auto whole = std::ssize(scratch.read("test.db-wal"));

  ASSERT_EQ(shorten_log(db, testing::kPatience), whole - kLogStepBytes);

  scratch.write("crashed.db-wal", scratch.read("test.db-wal"));
  Database crashed(scratch.write("crashed.db", scratch.read("test.db")));
  EXPECT_THAT(crashed.all<std::string>("SELECT text FROM notes"), ElementsAre("new"));
  EXPECT_EQ(crashed.get<std::string>("PRAGMA integrity_check"), "ok");

  db.run("INSERT INTO notes VALUES (3, 'between')");
  ASSERT_TRUE(empty_log(db, testing::kPatience));
  EXPECT_EQ(scratch.read("test.db-wal"), "");
  EXPECT_THAT(notes(), ElementsAre("new", "between"));
}

TEST_F(Sql, AFileThatIsNoDatabaseIsNamed) {
  const auto file = scratch.write("junk.db", std::string(4096, 'x'));
  EXPECT_THAT([&] { must(Database(file).migrate(kSteps)); },
              ::testing::ThrowsMessage<DatabaseError>(::testing::HasSubstr(file)));
}

}  // namespace
}  // namespace spoke::sql
