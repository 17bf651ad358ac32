#pragma once

#include <memory>
#include <string>

#include "shared/testing/test_hub.hpp"

namespace spoke::testing {

// One machine: a temporary SPOKE_HOME, the real `spoke` commands, and its node in the foreground.
class TestNode {
 public:
  // The commands and the node get these variables.
  explicit TestNode(Environment environment = {});

  // Joined as `name`, with its node started and connected.
  TestNode(const TestHub& hub, const std::string& name, Environment environment = {});
  TestNode(const TestNode&) = delete;
  TestNode& operator=(const TestNode&) = delete;

  // Stops the node, also one that a command started, and shows its log if the test has failed.
  ~TestNode();

  void join(const std::string& link, const std::string& name) const;

  // Returns once the node answers commands, connected or not. `through` goes before its command.
  void start(Words through = {});
  void stop();
  void kill();
  void await_state(const std::string& state) const;

  Finished spoke(const Words& arguments, const std::string& input = "") const;
  std::unique_ptr<Child> spawn(const Words& arguments, const std::string& input = "") const;

  // Runs a command with --json. A failure ends the test.
  Json json(Words arguments) const;

  // A browser of its owner's that a link from this machine has signed in. The node has to be
  // online.
  Api open_browser(const TestHub& hub) const;

  // An agent that runs a shell script in `work()`, and that others may run at `read`.
  void add_agent(const std::string& name, const std::string& script,
                 const Words& flags = {"--others", "read"}) const;

  std::string home() const { return files_ / "home"; }
  const Scratch& work() const { return work_; }
  const Environment& environment() const { return environment_; }
  Child& process() { return *process_; }

 private:
  Scratch files_;
  Scratch work_;
  Environment environment_;
  std::unique_ptr<Child> process_;
};

}  // namespace spoke::testing
