#include "node/terminal/claude_turn.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// Each line is a record of a Claude Code transcript.
namespace spoke::node {
namespace {

using testing::require;

void check(std::string_view input) {
  ClaudeTurn turn({"run_1"});
  bool named = false;
  for (const std::string& line : split(input, "\n")) {
    const auto record = parse_json(line);
    if (!record) continue;
    named = named || dump_json(*record).find("run_1") != std::string::npos;
    turn.read(JsonView(*record));
    require(named || (!turn.has_begun() && !turn.end()), "it takes no turn that is not the run's");
  }
  const TurnEnd end = turn.end().value_or(turn.end_so_far());
  require(end.outcome.error.has_value() == (end.outcome.status == RunStatus::failed),
          "a failure says why");
}

}  // namespace
}  // namespace spoke::node

SPOKE_FUZZ(spoke::node::check)
