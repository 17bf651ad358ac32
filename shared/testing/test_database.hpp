#pragma once

#include <cstdint>
#include <string>

#include "shared/sql/database.hpp"

namespace spoke::testing {

class TestHub;

// An empty PostgreSQL database, on the server that scripts/with-postgres.sh starts.
class TestDatabase {
 public:
  TestDatabase();
  TestDatabase(const TestDatabase&) = delete;
  TestDatabase& operator=(const TestDatabase&) = delete;
  ~TestDatabase();

  const std::string& name() const { return name_; }
  std::string url() const { return url_through(port()); }
  std::string url_through(std::uint16_t proxy_port) const;
  sql::Database open() const;

  static std::uint16_t port();
  static std::string password();

  // A connection to the same server that outlasts this database.
  static sql::Database server();

 private:
  std::string name_;
};

// Opens the hub's database, whether SQLite or PostgreSQL.
sql::Database open_store(const TestHub& hub);

// Until then, a search reads the newest messages of the workspace `main` one by one.
void await_index(const TestHub& hub);

}  // namespace spoke::testing
