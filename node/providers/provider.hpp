#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "node/process/process.hpp"
#include "shared/protocol/run_events.hpp"

namespace spoke::node {

// One request to an agent, with everything that its provider needs.
struct Turn {
  // The directory and environment to run in. The command is the one that the owner gave, if any.
  Launch launch;
  std::string prompt;
  Level level = Level::read;  // `read` or above.
};

// Where a turn reports. No call comes from inside `start` or `cancel`.
class TurnObserver {
 public:
  virtual ~TurnObserver() = default;

  // Text in an event is valid UTF-8.
  virtual void on_event(RunEvent event) = 0;

  // The provider's own output, which stays on this machine. It shows that the turn is alive.
  virtual void on_raw(std::string_view bytes) = 0;

  // Once, last, and only when none of the turn's processes is left.
  virtual void on_finished(Outcome outcome) = 0;
};

// Destroying it ends its processes, and nothing more is reported.
class ActiveTurn {
 public:
  virtual ~ActiveTurn() = default;

  // Ends the turn within seconds. Whoever cancels ignores the outcome's status.
  virtual void cancel() = 0;
};

using StartedTurn = Result<std::unique_ptr<ActiveTurn>>;

struct Provider {
  std::string_view name;
  StartedTurn (*start)(net::EventLoop& loop, const Turn& turn, TurnObserver& observer);
};

Result<const Provider*> find_provider(std::string_view name);

}  // namespace spoke::node
