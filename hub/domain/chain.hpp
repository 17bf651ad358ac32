#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "shared/api/records.hpp"

namespace spoke::hub {

// Where a message stands in the line of requests that began with one person's message.
struct Chain {
  MessageId id;
  PrincipalId origin;
  std::vector<PrincipalId> members;
  std::int64_t depth = 0;  // Of the run that sends the message.
  std::optional<RunId> run;
  bool from_isolated_run = false;
};

struct ChainBudget {
  std::int64_t depth = 5;
  std::int64_t runs = 20;
  std::int64_t unprompted_per_hour = 60;  // Runs that one agent may start from outside any run.
};

Chain new_chain(const MessageId& first, const PrincipalId& person);
Chain chain_after(const Run& run, const PrincipalId& agent_owner);
void add_members(Chain& chain, const std::vector<PrincipalId>& members);

// Whether the chain speaks for anyone but `person`. What an isolated run says is nobody's own.
bool has_others_words(const Chain& chain, const PrincipalId& person);

// Why the chain may not have another run, if it may not.
std::optional<RunError> spent_budget(const Chain& chain, std::int64_t runs_so_far,
                                     const ChainBudget& budget);
std::optional<RunError> spent_hourly_cap(std::int64_t runs_this_hour, const ChainBudget& budget);

}  // namespace spoke::hub
