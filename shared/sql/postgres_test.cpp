#include "shared/sql/postgres.hpp"

#include <array>
#include <future>

#include "shared/net/test_network.hpp"
#include "shared/testing/expect.hpp"
#include "shared/testing/faulty_proxy.hpp"
#include "shared/testing/scratch.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/variable.hpp"

namespace spoke::sql {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using ::testing::ElementsAre;
using testing::must;
using Mode = Transaction::Mode;

constexpr std::array<std::string_view, 2> kSteps{"CREATE TABLE notes (text TEXT PRIMARY KEY)",
                                                 "CREATE TABLE tags (note TEXT REFERENCES notes)"};

struct Postgres : ::testing::Test {
  Postgres() { must(db.migrate(std::span(kSteps).first(1))); }

  std::vector<std::string> notes() {
    return db.all<std::string>("SELECT text FROM notes ORDER BY text");
  }

  Database open(Duration timeout) const {
    return Database(open_postgres({database.url_through(proxy.port()), timeout}));
  }

  testing::TestDatabase database;
  testing::FaultyProxy proxy{testing::TestDatabase::port()};
  Database db = database.open();
};

TEST_F(Postgres, KeepsAnyTextAndSortsItByItsBytes) {
  const std::vector<std::string> texts{"",  "\0"s, "\0\1"s, "\1",    "\1\1", "\1\2", "\2",
                                       "B", "_b",  "a",     "a\0b"s, "a-c",  "ab",   "é"};
  for (const std::string& text : texts) db.run("INSERT INTO notes VALUES ($1)", text);
  EXPECT_EQ(notes(), texts);
  EXPECT_THAT(db.all<std::string>("SELECT text FROM notes WHERE text > $1 ORDER BY text", "a-c"),
              ElementsAre("ab", "é"));
}

TEST_F(Postgres, GivesBackEachKindOfValue) {
  constexpr auto kLargest = std::numeric_limits<std::int64_t>::max();
  EXPECT_EQ(db.get<std::int64_t>("SELECT $1 + 0", kLargest), kLargest);
  EXPECT_EQ(db.get<double>("SELECT $1 * 1", 0.1 + 0.2), 0.1 + 0.2);
  EXPECT_EQ(db.get<Blob>("SELECT $1 AS blob", Blob{"\0\xff\\"s}).bytes, "\0\xff\\"s);
  EXPECT_TRUE(db.get<int>("SELECT $1 IS NULL", std::optional<int>()));
  EXPECT_FALSE(db.get<int>("SELECT $1 IS NULL", std::optional<int>(0)));
}

TEST_F(Postgres, ScansOnlyAsFarAsItIsAskedAndLetsQueriesRunInside) {
  const Transaction transaction(db, Mode::read);
  int sum = 0;
  db.scan<int>(
      [&](int number) {
        sum += db.get<int>("SELECT $1 * 2", number);
        return number < 300;
      },
      "SELECT 1 / (1000 - n) + n FROM generate_series(1, 1000) n");
  EXPECT_EQ(sum, 300 * 301);
}

TEST_F(Postgres, NeverCommitsAroundAStatementThatFailed) {
  for (const bool noticed : {false, true}) {
    Transaction transaction(db, Mode::write);
    db.queue("INSERT INTO notes VALUES ($1)", "twice");
    db.queue("INSERT INTO notes VALUES ($1)", "twice");
    if (noticed) {
      EXPECT_THROW(db.driver().flush(), DatabaseError);
    }
    EXPECT_THROW(transaction.commit(), DatabaseError);
  }
  EXPECT_THAT(notes(), ElementsAre());
}

TEST_F(Postgres, MigratesOnceWhenSeveralStartTogetherAndRefusesANewerSchema) {
  const testing::TestDatabase empty;
  std::array<std::future<Result<>>, 4> starts;
  for (auto& start : starts) {
    start = std::async(std::launch::async, [&] { return empty.open().migrate(kSteps); });
  }
  for (auto& start : starts) EXPECT_TRUE(start.get());
  EXPECT_THAT(empty.open().migrate(std::span(kSteps).first(1)),
              testing::FailsSaying(Errc::conflict, "newer Spoke"));
  must(db.migrate(kSteps));
  EXPECT_EQ(db.get<int>("SELECT COUNT(*) FROM tags"), 0);
}

TEST_F(Postgres, ConnectsAgainOnlyBetweenTransactions) {
  Database far = open(testing::kPatience);
  {
    Transaction transaction(far, Mode::write);
    proxy.redirect(testing::TestDatabase::port());
    EXPECT_THROW(far.run("INSERT INTO notes VALUES ('first')"), DatabaseAway);
    EXPECT_THROW(far.run("INSERT INTO notes VALUES ('second')"), DatabaseAway);
    EXPECT_THROW(transaction.commit(), DatabaseAway);
  }
  for (const char* text : {"third", "fourth"}) {
    Transaction transaction(far, Mode::write);
    far.run("INSERT INTO notes VALUES ($1)", text);
    transaction.commit();
    proxy.redirect(testing::TestDatabase::port());
  }
  EXPECT_THAT(notes(), ElementsAre("fourth", "third"));
}

TEST_F(Postgres, GivesUpOnACommitWhoseAnswerIsLost) {
  Database far = open(2s);
  Transaction transaction(far, Mode::write);
  transaction.commit();
  Transaction second(far, Mode::write);
  far.run("INSERT INTO notes VALUES ('stored')");
  proxy.discard(testing::FaultyProxy::Way::to_client);
  EXPECT_THROW(second.commit(), DatabaseAway);
  EXPECT_THAT(notes(), ElementsAre("stored"));
}

// The server does not count a client that has sent half a batch as idle.
TEST_F(Postgres, TakesTheLockFromAWriterThatStalledWhileSending) {
  Database stalled = database.open();
  Transaction held(stalled, Mode::write);
  for (int i = 0; i < 2; ++i) {
    stalled.queue("SELECT length($1)", std::string(100'000, 'x'));
  }
  Database next = open(2s);
  testing::await("the lock is free", [&] {
    try {
      const Transaction taken(next, Mode::write);
      return true;
    } catch (const DatabaseAway&) {
      return false;
    }
  });
  EXPECT_THROW(held.commit(), DatabaseAway);
}

TEST(PostgresUrl, IsShownWithoutItsPassword) {
  const std::map<std::string, std::string> shown{
      {"postgresql://ada:hunter2@db:5432/spoke", "postgresql://ada@db:5432/spoke"},
      {"postgres://ada:hun?ter:2%40@a:1,b:2/spoke", "postgres://ada@a:1,b:2/spoke"},
      {"postgresql://db:5432/spoke?password=hunter2&sslmode=require",
       "postgresql://db:5432/spoke?sslmode=require"},
      {"postgresql:///spoke?pass%77ord=hunter2&sslpassword=hunter2", "postgresql:///spoke"}};
  for (const auto& [url, expected] : shown) EXPECT_EQ(must(without_password(url)), expected);
  for (const char* url : {"host=db password=hunter2", "postgresql://ada:x@hunter2@db/spoke",
                          "postgresql://ada:x/hunter2@db/spoke", "postgresql://ada:hunter2%@db",
                          "postgresql://db?password=x@hunter2", "mysql://ada:hunter2@db"}) {
    const auto refused = without_password(url);
    ASSERT_FALSE(refused) << url;
    EXPECT_THAT(::testing::PrintToString(refused.error()), Not(::testing::HasSubstr("hunter2")));
  }
}

struct PostgresTls : ::testing::Test {
  // Plays a server until the client has said who it is, which it does only to one that it trusts.
  bool is_trusted(const net::Identity& server, const std::string& options) {
    net::RawListener listener(loop);
    const std::string url = "postgresql://ada@" + to_string(listener.endpoint()) +
                            "/spoke?gssencmode=disable&" + options;
    auto client = std::async(std::launch::async, [&] {
      EXPECT_THROW(Database(open_postgres({url})).get<int>("SELECT 1"), DatabaseAway);
    });
    net::RawPeer peer = listener.accept();
    peer.discard(8);  // The request for TLS.
    peer.send("S");
    const bool introduced = peer.accept_tls(server.tls) && peer.discard(8);
    peer.close();
    client.get();
    return introduced;
  }

  net::EventLoop loop;
  testing::Scratch home;
  net::Identity known;
  net::Identity misnamed{"DNS:elsewhere.test"};
  net::Identity unknown;
  testing::Variable own_home{"HOME", home.path()};
  testing::Variable authorities{"SSL_CERT_FILE", home.write("system.pem", known.certificate)};
};

TEST_F(PostgresTls, VerifyFullTrustsTheSystemsAuthoritiesForTheRightName) {
  EXPECT_TRUE(is_trusted(known, "sslmode=verify-full"));
  EXPECT_FALSE(is_trusted(unknown, "sslmode=verify-full"));
  EXPECT_FALSE(is_trusted(known, "sslmode=verify-ca"));
  EXPECT_TRUE(is_trusted(unknown, "sslmode=require"));

  home.write("system.pem", misnamed.certificate);
  EXPECT_FALSE(is_trusted(misnamed, "sslmode=verify-full"));
}

TEST_F(PostgresTls, AnAuthorityOfOnesOwnReplacesTheSystems) {
  const std::string own = home.write("own.pem", unknown.certificate);
  const auto expect_only_own = [&](const std::string& options) {
    EXPECT_TRUE(is_trusted(unknown, options));
    EXPECT_FALSE(is_trusted(known, options));
  };

  expect_only_own("sslmode=verify-full&sslrootcert=" + own);
  {
    const testing::Variable named("PGSSLROOTCERT", own);
    expect_only_own("sslmode=verify-full");
  }
  home.write(".postgresql/root.crt", unknown.certificate);
  expect_only_own("sslmode=verify-full");
}

TEST_F(Postgres, AWriterWaitsOnlyForThoseOfItsOwnParts) {
  const auto may_begin = [&](const Parts& parts) {
    Database other(open_postgres({database.url() + "?options=-c%20lock_timeout%3D50"}));
    try {
      const Transaction transaction(other, Mode::write, parts);
      return true;
    } catch (const DatabaseAway&) {
      return false;
    }
  };
  const Transaction held(db, Mode::write, {1});

  EXPECT_TRUE(may_begin({2, 3}));
  EXPECT_FALSE(may_begin({1, 2}));
  EXPECT_FALSE(may_begin({}));
}

}  // namespace
}  // namespace spoke::sql
