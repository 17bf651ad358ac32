#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/keyboard.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/signature.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string id;
  std::optional<Level> level;
  std::optional<ApprovalScope> scope;
  bool live = false;
};

std::string heading_of(const Approval& approval) {
  const std::string agent = fmt::format("{}'s agent {}", approval.owner, approval.agent);
  return printable_line(
      approval.tool
          ? fmt::format("{} wants to use {} for {}:", agent, *approval.tool, approval.requester)
          : fmt::format("{} wants to run {}:", approval.requester, agent));
}

Result<> approvals(const Context& context) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(list, node.call_for_all(api::kApprovalsList, {}, &ApprovalList::approvals));
  Shown shown;
  for (const Approval& each : list.approvals)
    shown.approvals.push_back({each.id, shown_digest(each)});
  if (require_owner()) SPOKE_CHECK(node.call(local::kShownSet, shown));
  if (context.json || list.approvals.empty())
    return report(context, encode(list), "Nothing waits for approval.");
  for (const Approval& approval : list.approvals) {
    write_out(paint(stdout, Colour::bold, printable_line(approval.id.value)) + "\n");
    say(heading_of(approval));
    print_exactly(approval.detail);
    if (approval.warning)
      write_out(paint(stdout, Colour::yellow, printable_line(*approval.warning)) + "\n");
  }
  note(
      "An agent's owner answers with `spoke approve ID` or `spoke deny ID`. Add --level write\n"
      "to let a request change files, and --for thread to allow its follow-ups too.");
  return {};
}

// The digest of the approval as it was printed, for the node to sign. One that has not been printed
// yet is printed now, on stderr, as is any that would go into the terminal. A person at a terminal
// is then asked.
Result<std::string> confirm_approval(const NodeClient& node, const std::string& id, bool live) {
  SPOKE_TRY(shown, node.call(local::kShown));
  const auto printed = std::ranges::find(shown.approvals, ApprovalId{id}, &ShownApproval::id);
  if (!live && printed != shown.approvals.end()) return printed->digest;
  SPOKE_TRY(hub, node.call(api::kHubStatus));
  SPOKE_TRY(list, node.call_for_all(api::kApprovalsList, {}, &ApprovalList::approvals));
  const auto approval = std::ranges::find(list.approvals, ApprovalId{id}, &Approval::id);
  const bool is_ours = approval != list.approvals.end() && approval->owner_id == hub.caller.id;
  if (live && (!is_ours || approval->tool)) {
    return fail(Errc::not_found, "that is not a request that waits to start an agent of yours",
                "`spoke approvals` lists what waits");
  }
  if (approval == list.approvals.end()) return "";  // The hub says what has become of it.
  note(heading_of(*approval));
  note(quote_exactly(approval->detail));
  if (approval->warning) warn(printable_line(*approval->warning));
  if (live) {
    warn(
        "In your open terminal, this request gets all of that terminal's permissions.\n"
        "No level or sandbox of Spoke's limits it there.");
  }
  if (!can_prompt() || confirm(live ? "Let it in?" : "Allow it?")) return shown_digest(*approval);
  return fail(Errc::forbidden, "nothing was approved, and the request still waits");
}

Result<> decide(const Context& context, const Arguments& arguments, Decision decision) {
  if (arguments.live && arguments.scope == ApprovalScope::thread) {
    return wrong_usage("--live is for one request that you have read, so not --for thread");
  }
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
  Json params =
      encode(ResolveParams{{id}, decision, arguments.level, arguments.scope, arguments.live});
  if (decision == Decision::allow) {
    SPOKE_TRY(shown, confirm_approval(node, id, arguments.live));
    params["shown"] = shown;
  }
  SPOKE_TRY(result,
            read_result<OneApproval>(node.call_by_name(api::kApprovalsResolve.name, params)));
  const Approval& approval = result.approval;
  if (arguments.live) {
    return report(context, encode(result),
                  fmt::format("{}'s request to {} is allowed into your open terminal.\n"
                              "If that cannot be reached, it runs in the usual way, at level {}.",
                              approval.requester, approval.agent,
                              name_of(arguments.level.value_or(Level::read))));
  }
  const std::string level =
      decision == Decision::allow && !approval.tool
          ? fmt::format(" at level {}", name_of(arguments.level.value_or(Level::read)))
          : "";
  return report(
      context, encode(result),
      fmt::format(
          "{}'s request to {} is {}{}{}.", approval.requester, approval.agent,
          name_of(approval.status), level,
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
      .flag("--live", arguments->live,
            "Let it into your open terminal, with all of that terminal's permissions")
      .action([&context, arguments] { return decide(context, *arguments, Decision::allow); });
  program.add("deny", "Refuse a request to one of your agents")
      .group(kAgents)
      .required("ID", arguments->id, "The approval, or a run that asks to start")
      .action([&context, arguments] { return decide(context, *arguments, Decision::deny); });
}

}  // namespace spoke::node
