#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string id;
  std::optional<Level> level;
  std::optional<ApprovalScope> scope;
};

Result<> approvals(const Context& context) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(list, node.call_for_all(api::kApprovalsList, {}, &ApprovalList::approvals));
  if (context.json || list.approvals.empty())
    return report(context, encode(list), "Nothing waits for approval.");
  for (const Approval& approval : list.approvals) {
    write_out(paint(stdout, Colour::bold, printable_line(approval.id.value)) + "\n");
    const std::string agent = fmt::format("{}'s agent {}", approval.owner, approval.agent);
    say(printable_line(
        approval.tool
            ? fmt::format("{} wants to use {} for {}:", agent, *approval.tool, approval.requester)
            : fmt::format("{} wants to run {}:", approval.requester, agent)));
    print_exactly(approval.detail);
    if (approval.warning)
      write_out(paint(stdout, Colour::yellow, printable_line(*approval.warning)) + "\n");
  }
  note(
      "An agent's owner answers with `spoke approve ID` or `spoke deny ID`. Add --level write\n"
      "to let a request change files, and --for thread to allow its follow-ups too.");
  return {};
}

Result<> decide(const Context& context, const Arguments& arguments, Decision decision) {
  SPOKE_TRY(node, NodeClient::open(context));
  std::string id = arguments.id;
  if (id.starts_with("run_")) {
    SPOKE_TRY(of_run, node.call(api::kApprovalsList, {.run_id = RunId{id}}));
    if (of_run.approvals.size() != 1 || of_run.approvals.front().tool) {
      return fail(Errc::not_found, "that run is not asking to start",
                  "`spoke approvals` lists what waits");
    }
    id = of_run.approvals.front().id.value;
  }
  SPOKE_TRY(result,
            node.call(api::kApprovalsResolve, {{id}, decision, arguments.level, arguments.scope}));
  const Approval& approval = result.approval;
  return report(
      context, encode(result),
      fmt::format(
          "{}'s request to {} is {}{}.", approval.requester, approval.agent,
          name_of(approval.status),
          arguments.scope == ApprovalScope::thread ? ", and so is the rest of its thread" : ""));
}

}  // namespace

void add_approval_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  program.add("approvals", "List what waits for an owner's approval")
      .group(kAgents)
      .action([&context] { return approvals(context); });
  program.add("approve", "Let a request to one of your agents go ahead")
      .group(kAgents)
      .required("ID", arguments->id, "The approval, or a run that asks to start")
      .option(
          "--level", "LEVEL", into(arguments->level),
          "What it may then do: read or write [read]. A command that is not isolated acts as you.")
      .option("--for", "SCOPE", into(arguments->scope),
              "once, or thread: the same people need no approval for the rest of it [once]")
      .action([&context, arguments] { return decide(context, *arguments, Decision::allow); });
  program.add("deny", "Refuse a request to one of your agents")
      .group(kAgents)
      .required("ID", arguments->id, "The approval, or a run that asks to start")
      .action([&context, arguments] { return decide(context, *arguments, Decision::deny); });
}

}  // namespace spoke::node
