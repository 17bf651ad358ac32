#include "shared/net/event_loop.hpp"

#include <csignal>

#include "shared/testing/expect.hpp"

namespace spoke::net {
namespace {

using namespace std::chrono_literals;
using testing::kPatience;

TEST(Timer, NeverCallsBackOnceCancelledSetAgainOrDestroyedThoughAlreadyDue) {
  EventLoop loop;
  std::string calls;
  Timer first(loop);
  Timer cancelled(loop);
  Timer set_again(loop);
  auto destroyed = std::make_unique<Timer>(loop);
  first.after(-1h, [&] {
    cancelled.cancel();
    destroyed.reset();
    set_again.after(1ms, [&] { calls += "new"; });
  });
  for (Timer* timer : {&cancelled, &set_again, destroyed.get()}) {
    timer->after(0ms, [&] { calls += "old"; });
  }
  ASSERT_TRUE(loop.run_until([&] { return calls.ends_with("new"); }, kPatience));
  EXPECT_EQ(calls, "new");
}

TEST(Timer, MayBeDestroyedByItsOwnCallback) {
  EventLoop loop;
  auto timer = std::make_unique<Timer>(loop);
  timer->after(0ms, [&] { timer.reset(); });
  EXPECT_TRUE(loop.run_until([&] { return timer == nullptr; }, kPatience));
}

TEST(EventLoop, RunsAgainAfterItsTimeRanOut) {
  EventLoop loop;
  bool ran = false;
  EXPECT_FALSE(loop.run_until([&] { return ran; }, 1ms));
  loop.post([&] { ran = true; });
  EXPECT_TRUE(loop.run_until([&] { return ran; }, kPatience));
}

TEST(StopSignal, NoticesEachWayOfBeingStopped) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    std::signal(signal, SIG_DFL);
    EventLoop loop;
    const StopSignal stop(loop);
    EXPECT_FALSE(stop.raised());
    std::raise(signal);
    EXPECT_TRUE(loop.run_until([&] { return stop.raised(); }, kPatience));
  }
}

TEST(StopSignal, LeavesAHangupIgnoredUnderNohup) {
  const auto before = std::signal(SIGHUP, SIG_IGN);
  EventLoop loop;
  const StopSignal stop(loop);
  EXPECT_EQ(std::signal(SIGHUP, before), SIG_IGN);
}

}  // namespace
}  // namespace spoke::net
