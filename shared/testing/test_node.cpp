#include "shared/testing/test_node.hpp"

#include <csignal>
#include <iostream>

#include "shared/testing/optimised.hpp"
#include "shared/testing/test_device.hpp"

namespace spoke::testing {
namespace {

// Not for a command that would start the node, which must be the program under test.
std::string set_scene(Words arguments, const Environment& environment) {
  arguments.insert(arguments.begin(), optimised("spoke"));
  return output_of(run(arguments, environment));
}

}  // namespace

TestNode::TestNode(Environment environment) : environment_(std::move(environment)) {
  environment_.emplace("SPOKE_HOME", home());
}

TestNode::TestNode(const TestHub& hub, const std::string& name, Environment environment)
    : TestNode(std::move(environment)) {
  join(hub.invite(), name);
  start();
  await_state("online");
}

TestNode::~TestNode() {
  try {
    if (process_) stop();
    if (FileLock::is_held(Path(home()) / "node.lock")) output_of(spoke({"stop"}));
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
  EXPECT_THAT(files_.read("home/node.log"), ::testing::Not(::testing::HasSubstr("Sanitizer")));
}

void TestNode::join(const std::string& link, const std::string& name) const {
  set_scene({"join", link, "--name", name, "--no-start"}, environment_);
}

void TestNode::start(Words through) {
  const Path address = Path(home()) / "node.json";
  std::filesystem::remove(address);
  through.insert(through.end(), {built("spoke"), "node"});
  process_ = std::make_unique<Child>(through, environment_);
  await("the node is up", [&] { return std::filesystem::exists(address) || !process_->running(); });
  if (!process_->running()) throw std::runtime_error("the node ended: " + process_->err());
}

void TestNode::stop() {
  process_->signal(SIGTERM);
  const Finished finished = std::exchange(process_, nullptr)->wait();
  EXPECT_EQ(finished.code, 0);
  if (::testing::Test::HasFailure() || std::uncaught_exceptions() > 0) {
    std::cerr << "A node's log:\n" << finished.err;
  }
}

void TestNode::kill() {
  process_.reset();
}

void TestNode::await_state(const std::string& state) const {
  await("the node is " + state, [&] {
    const Json status = must(parse_json(set_scene({"--json", "status"}, environment_)));
    return status["workspaces"][0]["state"] == state;
  });
}

Finished TestNode::spoke(const Words& arguments, const std::string& input) const {
  return spawn(arguments, input)->wait();
}

std::unique_ptr<Child> TestNode::spawn(const Words& arguments, const std::string& input) const {
  Words command{built("spoke")};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return std::make_unique<Child>(command, environment_, input);
}

Json TestNode::json(Words arguments) const {
  arguments.insert(arguments.begin(), "--json");
  return must(parse_json(output_of(spoke(arguments))));
}

Api TestNode::open_browser(const TestHub& hub) const {
  return open_link(hub.url(), json({"invite", "--self"})["url"]);
}

void TestNode::add_agent(const std::string& name, const std::string& script,
                         const Words& flags) const {
  Words arguments{"agent", "add", name, "--cwd", work_.path()};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  arguments.insert(arguments.end(), {"--", "sh", "-c", script});
  if (process_) {
    set_scene(arguments, environment_);
  } else {
    output_of(spoke(arguments));
  }
}

}  // namespace spoke::testing
