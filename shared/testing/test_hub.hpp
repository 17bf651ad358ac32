#pragma once

#include <memory>
#include <string>

#include "shared/testing/api.hpp"
#include "shared/testing/child.hpp"
#include "shared/testing/reserved_port.hpp"

namespace spoke::testing {

class TestDatabase;

// A real `spoke-hub`. It keeps its ports when it is started again. Its store is a temporary
// directory or, with SPOKE_TEST_STORE=postgres, a database of its own.
class TestHub {
 public:
  // `flags` go to `serve`. Hubs that are given the same --database share it.
  explicit TestHub(Words flags = {}, Environment environment = {});
  TestHub(const TestHub&) = delete;
  TestHub& operator=(const TestHub&) = delete;

  // Expects a running hub to stop cleanly, and shows its log if the test has failed.
  ~TestHub();

  void start();
  void stop();
  void kill();

  // Sets the store for the next start: --data or --database, and a value.
  void move_to(Words store) { store_ = std::move(store); }
  const Words& store() const { return store_; }

  std::string data() const { return files_ / "data"; }
  std::string url() const { return "http://" + http_.address(); }
  std::string tls_url() const { return "https://" + tls_.address(); }
  std::uint16_t port() const { return http_.number(); }
  std::uint16_t tls_port() const { return tls_.number(); }
  Child& process() { return *process_; }

  // `flags` go to `spoke-hub invite`.
  std::string invite(const Words& flags = {}) const;

  Api join(const std::string& name, const std::string& role = "member",
           const std::string& workspace = "main") const;

  // A node's credential, for a test that plays the node itself.
  Api join_as_node(const std::string& name, const std::string& role = "member") const;

  // Another credential of someone who has joined.
  Api sign_in(const std::string& name, const std::string& workspace = "main") const;

 private:
  Api accept(const Words& invite_flags, Json params) const;

  Scratch files_;
  std::unique_ptr<TestDatabase> database_;
  Words store_;
  ReservedPort tls_;
  ReservedPort http_;
  Words flags_;
  Environment environment_;
  std::unique_ptr<Child> process_;
};

// A command's stdout, trimmed. If it failed, so does the test.
std::string output_of(const Finished& finished);

}  // namespace spoke::testing
