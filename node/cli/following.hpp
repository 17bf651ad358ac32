#pragma once

#include "node/cli/node_client.hpp"
#include "shared/base/deadline.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::node {

inline constexpr const char* kTimeoutHelp =
    "Stop waiting after this long, such as 10m; the run goes on";

// Ctrl-C and --timeout, for a command that waits for a run.
class Patience {
 public:
  explicit Patience(std::optional<Duration> timeout) : deadline_(timeout) {}

  bool is_interrupted() {
    loop_.poll();
    return signal_.raised();
  }
  bool is_late() const { return deadline_ && deadline_->has_passed(); }
  bool has_run_out() { return is_interrupted() || is_late(); }

 private:
  net::EventLoop loop_;
  net::StopSignal signal_{loop_};
  std::optional<Deadline> deadline_;
};

// Streams the run's answer or, with --json, prints the run at its end. Fails unless it completes.
// Ctrl-C cancels it if `is_own`.
Result<> follow_to_end(const Context& context, NodeClient& node, const Run& run, Patience& patience,
                       bool is_own);

// Takes it out of `spoke inbox`, if the hub can.
void mark_as_seen(const NodeClient& node, const Run& run);

}  // namespace spoke::node
