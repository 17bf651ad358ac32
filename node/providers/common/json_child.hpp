#pragma once

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// Looks for a reason to end the turn that its program does not report. It may block.
using Watch = std::function<std::optional<Outcome>()>;

// A provider's part in keeping its process between turns. A process is kept only if its turn used
// inert tools alone and its commands left nothing running, so that no work outlives a run.
class Warming {
 public:
  virtual ~Warming() = default;

  // Whether the tool, as the turn's events name it, can leave nothing running or scheduled.
  virtual bool is_inert(const std::string& tool) const = 0;

  // Notes where the session stands, and has it no longer look open. `unknown` is asked again soon.
  virtual Known rest(const std::string& session) = 0;

  // The dialogue of the next turn, or null if the process no longer fits the session or settings.
  virtual std::unique_ptr<Dialogue> wake(const Turn& turn, Wire& wire) = 0;
};

// Each is optional.
struct JsonChildExtras {
  Watch watch;
  std::shared_ptr<Warming> warming;
  std::string token;  // A process that prints it is not kept, since the model may have seen it.
  bool is_isolated = false;
};

// Runs a dialogue with a program that prints one JSON object a line. Whatever the program prints,
// or fails to, the turn has one outcome and takes bounded memory.
StartedTurn start_json_child(net::EventLoop& loop, const Cli& cli, const Launch& launch,
                             Duration startup_limit, const MakeDialogue& make_dialogue,
                             TurnObserver& observer, JsonChildExtras extras = {});

}  // namespace spoke::node
