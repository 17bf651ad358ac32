#include "node/runs/warm_processes.hpp"

#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

// Counts the processes that are alive.
class IdleTurn final : public ActiveTurn {
 public:
  explicit IdleTurn(int& alive) : alive_(++alive) {}
  ~IdleTurn() override { --alive_; }

  void cancel() override {}
  bool is_warm() const override { return true; }

 private:
  int& alive_;
};

struct WarmProcessesTest : ::testing::Test {
  static WarmTerms terms_in(const std::string& thread) {
    return {spoke::Run{.thread_id = {thread}}, {}, Level::write};
  }

  // Its session has its thread's name.
  void keep(WarmProcesses& processes, const std::string& thread) {
    processes.keep({{}, terms_in(thread), thread, "token", std::make_unique<IdleTurn>(alive)});
  }

  static bool wanted(const WarmProcess& /*process*/) { return true; }

  int alive = 0;
  net::EventLoop loop;
  WarmProcesses warm{loop, {.count = 2}, wanted};
  SessionPlan resume{SessionPlan::Kind::resume, "a"};
};

TEST_F(WarmProcessesTest, TheOldestIsEndedWhenThereAreTooMany) {
  for (const char* thread : {"a", "b", "c"}) keep(warm, thread);

  EXPECT_EQ(alive, 2);
  EXPECT_FALSE(warm.take(terms_in("a"), resume));
  EXPECT_TRUE(warm.take(terms_in("b"), {SessionPlan::Kind::resume, "b"}));
}

TEST_F(WarmProcessesTest, OneIsEndedWhenItHasWaitedTooLong) {
  WarmProcesses brief(loop, {.age = std::chrono::milliseconds(1)}, wanted);

  keep(brief, "a");

  EXPECT_TRUE(loop.run_until([&] { return alive == 0; }, testing::kPatience));
}

TEST_F(WarmProcessesTest, ATurnOnAnyOtherTermsEndsItAndDoesNotGetIt) {
  const std::vector<std::function<void(WarmTerms&, SessionPlan&)>> changes{
      [](auto& terms, auto&) { terms.level = Level::read; },
      [](auto& terms, auto&) { terms.members.push_back({"ana"}); },
      [](auto& terms, auto&) { terms.requester = {"another agent"}; },
      [](auto& terms, auto&) { terms.thread = {"b"}; },
      [](auto& terms, auto&) { terms.settings = WarmTerms({}, {.model = "big"}, {}).settings; },
      [](auto& terms, auto&) {
        terms = {{.thread_id = {"a"}}, {}, Level::write, Isolation{.copy_id = "another"}};
      },
      [](auto& terms, auto&) {
        terms = {{.thread_id = {"a"}}, {}, Level::write, Isolation{.sandboxed = true}};
      },
      [](auto&, auto& session) { session.id = "b"; },
      [](auto&, auto& session) { session.kind = SessionPlan::Kind::fork; }};
  for (const auto& change : changes) {
    keep(warm, "a");
    WarmTerms terms = terms_in("a");
    SessionPlan session = resume;
    change(terms, session);

    EXPECT_FALSE(warm.take(terms, session));
    EXPECT_EQ(alive, 0);
  }
}

}  // namespace
}  // namespace spoke::node
