#include "hub/dispatch/lookup.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/nodes.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestInstructions = 16 * kKiB;
constexpr std::size_t kLongestDigest = 128;

Result<InstructionsState> get_instructions(ReadCall& call, const Nothing& /*params*/) {
  InstructionsState state{{load_instructions(call.tx)}};
  if (!state.text.empty()) state.not_accepted_on = nodes_yet_to_accept(call.tx, digest(state.text));
  return state;
}

Result<Instructions> set_instructions(Call& call, const SetInstructionsParams& params) {
  SPOKE_CHECK(check_size("text", params.text, kLongestInstructions));
  if (params.previous && *params.previous != load_instructions(call.tx)) {
    return fail(Errc::conflict, "someone has changed the instructions since you read them",
                "read theirs before you save");
  }
  save_instructions(call.tx, params.text);
  call.tx.erased = true;
  Instructions saved{params.text};
  append_event(call.tx, api::kInstructionsUpdated, saved, {.latest_of = "instructions"});
  return saved;
}

Result<Nothing> report_accepted(Call& call, const AcceptedInstructions& params) {
  SPOKE_CHECK(check_size("digest", params.digest, kLongestDigest));
  const NodeId node = call.caller.credential.node_id.value_or(NodeId{});
  if (set_accepted_instructions(call.tx, node, params.digest))
    append_event(call.tx, api::kInstructionsAccepted, {});
  return {};
}

}  // namespace

Methods workspace_methods() {
  return {
      method(api::kInstructionsGet, get_instructions),
      method(api::kInstructionsSet, set_instructions),
      method(api::kInstructionsReport, report_accepted),
  };
}

}  // namespace spoke::hub
