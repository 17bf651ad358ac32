#include <map>

#include "hub/dispatch/lookup.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestInstructions = 16 * kKiB;

Result<Instructions> get_instructions(ReadCall& call, const Nothing& /*params*/) {
  return Instructions{load_instructions(call.tx)};
}

Result<Instructions> set_instructions(Call& call, const Instructions& params) {
  SPOKE_CHECK(check_size("text", params.text, kLongestInstructions));
  save_instructions(call.tx, params.text);
  call.tx.erased = true;
  append_event(call.tx, api::kInstructionsUpdated, params, {.latest_of = "instructions"});
  return params;
}

}  // namespace

Methods workspace_methods() {
  return {
      method(api::kInstructionsGet, get_instructions),
      method(api::kInstructionsSet, set_instructions),
  };
}

}  // namespace spoke::hub
