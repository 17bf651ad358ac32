#include <fmt/core.h>

#include "node/cli/artifacts.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/following.hpp"
#include "node/cli/output.hpp"
#include "shared/base/deadline.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string agent;
  std::string text;
  std::optional<ThreadId> thread;
  std::vector<std::string> files;
  std::optional<Duration> timeout;
  bool no_wait = false;
  bool fresh = false;
};

Result<Run> send_request(NodeClient& node, const Arguments& arguments, const std::string& text) {
  SPOKE_TRY(found, node.call(api::kAgentsGet, {arguments.agent}));
  if (arguments.fresh) {
    SPOKE_TRY(hub, node.call(api::kHubStatus));
    SPOKE_CHECK(check_capability(hub, api::kRunsChain.rules.since, "--fresh"));
  }
  SPOKE_TRY(uploaded, upload(node, arguments.files));
  SendParams message{"@" + found.agent.id.value, text, arguments.thread, new_id("send"), uploaded};
  if (arguments.fresh) message.fresh = true;
  auto sent = node.ask({message, std::string(trim(arguments.agent, " @"))});
  if (!sent && sent.error().code == Errc::unavailable) {
    sent.error().hint =
        "it may have been asked; if so, `spoke outbox` or `spoke run list` shows it";
  }
  SPOKE_CHECK(sent);
  if (sent->runs.empty()) return nobody_was_woken(found.agent);
  return sent->runs.front();
}

Result<> ask(const Context& context, const Arguments& arguments) {
  if (arguments.no_wait && arguments.timeout) return wrong_usage("--no-wait takes no --timeout");
  SPOKE_TRY(text, read_request(arguments.text, arguments.files));
  SPOKE_TRY(node, NodeClient::open(context));
  Patience patience(arguments.timeout);
  // Ctrl-C waits a moment for the hub's answer, to name the run. After that the node cancels it.
  std::optional<Deadline> last_moment;
  node.give_up_when([&] {
    if (!last_moment && patience.has_run_out()) last_moment.emplace(std::chrono::seconds(3));
    return last_moment && last_moment->has_passed();
  });
  SPOKE_TRY(run, send_request(node, arguments, text));
  if (arguments.no_wait) return report(context, encode(OneRun{run}), run.id.value);
  if (run.reason) warn(fmt::format("{} is {}. Ctrl-C cancels.", run.agent, node::describe(run)));
  SPOKE_CHECK(follow_to_end(context, node, run, patience, true));
  if (!context.json && !arguments.thread && is_terminal(stderr)) {
    note("To follow up, add --thread " + run.thread_id.value);
  }
  return {};
}

}  // namespace

void add_ask_command(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  program.add("ask", "Ask an agent, and stream its answer; Ctrl-C cancels")
      .group(kTalking)
      .required("AGENT", arguments->agent, "As `spoke agent list` names it")
      .required("TEXT", arguments->text, "The request, or - to read it from stdin")
      .option("--thread", "ID", into_id(arguments->thread),
              "Go on in this thread of your DM with it")
      .option("--attach", "FILE...", into(arguments->files), kAttachHelp)
      .option("--timeout", "TIME", into(arguments->timeout), kTimeoutHelp)
      .flag("--no-wait", arguments->no_wait, "Print the run's id, for `spoke run wait`")
      .flag("--fresh", arguments->fresh, "Start a new session, without the agent's memory")
      .examples(
          "It exits 0 only if the run completed. On a terminal, it prompts if the agent has a "
          "question.\n\nExamples:\n  spoke ask builder 'why is CI "
          "red?'\n"
          "  git diff | spoke ask reviewer 'Review this' --attach -")
      .action([&context, arguments] { return ask(context, *arguments); });
}

}  // namespace spoke::node
