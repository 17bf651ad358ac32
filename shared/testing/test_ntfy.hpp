#pragma once

#include "shared/base/text.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_hub.hpp"

namespace spoke::testing {

// A real ntfy server on loopback, from the PATH that `scripts/test.sh --deploy` sets.
class TestNtfy {
 public:
  TestNtfy() { start(); }

  void start() {
    process_ = std::make_unique<Child>(
        Words{"env", "ntfy", "serve", "--config", files_.write("server.yml", ""), "--listen-http",
              port_.address(), "--cache-file", files_ / "cache.db"},
        Environment{{"PATH", environment_variable("PATH").value_or("")}});
    await("ntfy is up", [&] {
      if (!process_->running()) throw std::runtime_error("ntfy ended: " + process_->err());
      return net::fetch({.url = url() + "/v1/health"}).has_value();
    });
  }

  void kill() { process_.reset(); }
  std::string url() const { return "http://" + port_.address(); }

  // One column of all the messages that it holds, oldest first.
  Words stored(const std::string& column) const {
    return split(output_of(run({"sqlite3", "-cmd", ".timeout 60000", files_ / "cache.db",
                                "SELECT " + column + " FROM messages ORDER BY id"})),
                 "\n");
  }

  Words await_messages(std::size_t count) const {
    await("ntfy has its messages", [&] { return stored("message").size() >= count; });
    return stored("message");
  }

  static void post(const std::string& topic_url, const std::string& text) {
    EXPECT_EQ(must(net::fetch({.url = topic_url, .body = text})).status, 200);
  }

 private:
  Scratch files_;
  ReservedPort port_;
  std::unique_ptr<Child> process_;
};

}  // namespace spoke::testing
