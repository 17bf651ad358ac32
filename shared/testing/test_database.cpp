#include "shared/testing/test_database.hpp"

#include <fmt/core.h>

#include "shared/base/id.hpp"
#include "shared/sql/postgres.hpp"
#include "shared/testing/test_hub.hpp"

namespace spoke::testing {
namespace {

// postgresql://USER:PASSWORD@127.0.0.1:PORT
std::string server_url() {
  if (auto url = environment_variable("SPOKE_TEST_POSTGRES")) return std::move(*url);
  throw std::runtime_error("this test needs PostgreSQL: run it through scripts/with-postgres.sh");
}

sql::Database connect(const std::string& url) {
  return sql::Database(sql::open_postgres({url, kPatience}));
}

}  // namespace

TestDatabase::TestDatabase() : name_(new_id("spoke")) {
  server().run("CREATE DATABASE " + name_ + " STRATEGY file_copy");
}

TestDatabase::~TestDatabase() {
  try {
    server().run("DROP DATABASE " + name_ + " WITH (FORCE)");
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

std::string TestDatabase::url_through(std::uint16_t proxy_port) const {
  const std::string url = server_url();
  return fmt::format("{}:{}/{}", url.substr(0, url.rfind(':')), proxy_port, name_);
}

sql::Database TestDatabase::open() const {
  return connect(url());
}

std::uint16_t TestDatabase::port() {
  return static_cast<std::uint16_t>(std::stoi(split(server_url(), ":").back()));
}

std::string TestDatabase::password() {
  return split(server_url(), ":@").at(2);
}

sql::Database TestDatabase::server() {
  return connect(server_url() + "/postgres");
}

sql::Database open_store(const TestHub& hub) {
  const std::string& place = hub.store().at(1);
  return hub.store()[0] == "--data" ? sql::Database(Path(place) / "hub.db") : connect(place);
}

void await_index(const TestHub& hub) {
  sql::Database db = open_store(hub);
  await("every message is indexed", [&] {
    return !db.one<int>(
        "SELECT 1 FROM messages m, workspaces w WHERE w.id = 1 AND m.position > w.indexed_seq "
        "AND m.position <= w.last_seq LIMIT 1");
  });
}

}  // namespace spoke::testing
