#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

#include "shared/base/time.hpp"
#include "shared/sql/driver.hpp"

// Only the hub links this.
namespace spoke::sql {

struct PostgresAddress {
  std::string url;  // It may hold a password.
  // The longest that a statement runs, or a transaction waits for a stalled client.
  Duration timeout = std::chrono::seconds(10);
};

// Fails for anything but a PostgreSQL URL, without quoting it.
Result<std::string> without_password(const std::string& url);

// Takes a URL that `without_password` has accepted.
std::unique_ptr<Driver> open_postgres(PostgresAddress address);

// Tells the programs on one database that another has committed something. A ring can be lost, so
// whoever listens must also look for itself now and then.
class Doorbell {
 public:
  // `on_ring` is called on the doorbell's own thread, also each time that it has connected.
  Doorbell(PostgresAddress address, std::function<void()> on_ring);
  Doorbell(const Doorbell&) = delete;
  Doorbell& operator=(const Doorbell&) = delete;
  ~Doorbell();

  // The others hear it if and when the transaction commits.
  void ring(Driver& transaction) const;

 private:
  void listen();
  void run();

  PostgresAddress address_;
  std::function<void()> on_ring_;
  std::string own_id_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace spoke::sql
