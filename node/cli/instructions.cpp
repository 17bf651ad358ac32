#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/state/memberships.hpp"
#include "node/state/schema.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

// What is accepted is exactly the text that is printed; any change needs accepting again.
Result<> instructions(const Context& context, const std::optional<Instructions>& replacement,
                      bool accept) {
  SPOKE_CHECK(require_owner());
  SPOKE_TRY(node, NodeClient::open(context));
  if (replacement) SPOKE_CHECK(node.call(api::kInstructionsSet, {*replacement}));
  SPOKE_TRY(stored, node.call(api::kInstructionsGet));
  const Instructions current = replacement.value_or(stored);
  SPOKE_TRY(db, open_state(context.home));
  SPOKE_TRY(membership, choose_membership(*db, context.workspace));
  if (accept) {
    accept_instructions(*db, membership.node_id, digest(current.text));
    // If this fails, the node reports it when it next connects.
    std::ignore = node.call(api::kInstructionsReport, {digest(current.text)});
  }
  const bool accepted = accepted_instructions(*db, membership.node_id) == digest(current.text);
  if (context.json || current.text.empty()) {
    return report(context, {{"text", current.text}, {"accepted", accepted}},
                  "The workspace has no instructions.");
  }
  print_exactly(current.text);
  note(accepted
           ? "This machine's agents get these with each request."
           : "This machine's agents do not get these until you run `spoke instructions accept`.");
  return {};
}

}  // namespace

void add_instructions_commands(Command& program, const Context& context) {
  const auto argument = std::make_shared<std::string>();
  Command command =
      program.add("instructions", "Show the workspace's standing instructions for agents");
  command.group(kAgents).action([&context] { return instructions(context, std::nullopt, false); });
  command.add("accept", "Let this machine's agents have them, as they now stand")
      .action([&context] { return instructions(context, std::nullopt, true); });
  command.add("set", "Replace them, as an admin")
      .required("TEXT", *argument, "The text, or - to read it from stdin")
      .action([&context, argument]() -> Result<> {
        SPOKE_TRY(text, read_text(*argument));
        return instructions(context, Instructions{text}, true);
      });
}

}  // namespace spoke::node
