#pragma once

#include <list>
#include "hub/dispatch/log_tail.hpp"
#include "hub/dispatch/services.hpp"
#include "hub/websocket/connections.hpp"

namespace spoke::hub {

// The hub's clock. Every second it has the writer do what has come due, in slices between other
// writes, and with one slice of each kind waiting at a time.
class Sweeper {
 public:
  Sweeper(const Services& services, const Connections& connections, const LogTail& tail);

  void stop() { stopped_ = true; }

 private:
  using Slice = std::function<bool(Tx&)>;  // True if there is more to do at once.

  struct Sweep {
    std::function<Slice()> next;
    std::optional<WorkspaceId> only;  // Absent, it is done for each workspace. 0 is the whole hub.
    bool essential = false;
    Duration period = std::chrono::seconds(1);
    std::unique_ptr<net::Timer> timer;
    std::deque<WorkspaceId> due;
  };

  void add(Sweep sweep);
  void begin_round(Sweep& sweep);
  void go_on(Sweep& sweep);

  Services services_;
  const LogTail& tail_;
  std::list<Sweep> sweeps_;
  bool stopped_ = false;
};

}  // namespace spoke::hub
