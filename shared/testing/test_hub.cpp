#include "shared/testing/test_hub.hpp"

#include <csignal>
#include <iostream>

#include "shared/base/text.hpp"
#include "shared/testing/optimised.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {

TestHub::TestHub(Words flags, Environment environment)
    : flags_(std::move(flags)), environment_(std::move(environment)) {
  if (const auto given = std::ranges::find(flags_, "--database"); given != flags_.end()) {
    store_.assign(given, given + 2);
    flags_.erase(given, given + 2);
  } else if (environment_variable("SPOKE_TEST_STORE") == "postgres") {
    database_ = std::make_unique<TestDatabase>();
    store_ = {"--database", database_->url()};
  } else {
    store_ = {"--data", data()};
  }
  start();
}

TestHub::~TestHub() {
  try {
    if (process_) stop();
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

void TestHub::start() {
  Words command{built("spoke-hub"), "serve",        "--json",        store_[0],      store_[1],
                "--listen",         tls_.address(), "--http-listen", http_.address()};
  command.insert(command.end(), flags_.begin(), flags_.end());
  process_ = std::make_unique<Child>(command, environment_);
  process_->await_output("httpUrl");
}

void TestHub::stop() {
  process_->signal(SIGTERM);
  const Finished finished = std::exchange(process_, nullptr)->wait();
  EXPECT_EQ(finished.code, 0);
  EXPECT_THAT(finished.err, ::testing::Not(::testing::HasSubstr(" error store: ")));
  if (::testing::Test::HasFailure() || std::uncaught_exceptions() > 0) {
    std::cerr << "The hub's log:\n" << finished.err;
  }
}

void TestHub::kill() {
  process_.reset();
}

std::string TestHub::invite(const Words& flags) const {
  Words command{optimised("spoke-hub"), "invite", store_[0], store_[1]};
  command.insert(command.end(), flags.begin(), flags.end());
  return output_of(run(command));
}

Api TestHub::accept(const Words& invite_flags, Json params) const {
  params["invite"] = invite(invite_flags);
  return {url(), Api{url()}.call("invites.accept", params)["token"]};
}

Api TestHub::join(const std::string& name, const std::string& role,
                  const std::string& workspace) const {
  return accept({"--role", role, "--workspace", workspace}, {{"name", name}});
}

Api TestHub::join_as_node(const std::string& name, const std::string& role) const {
  return accept({"--role", role}, {{"name", name}, {"node", name + "-laptop"}});
}

Api TestHub::sign_in(const std::string& name, const std::string& workspace) const {
  return accept({"--member", name, "--workspace", workspace}, Json::object());
}

std::string output_of(const Finished& finished) {
  if (finished.code == 0) return std::string(trim(finished.out));
  throw std::runtime_error("a command exited with " + std::to_string(finished.code) + ": " +
                           finished.err);
}

}  // namespace spoke::testing
