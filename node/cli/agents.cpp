#include <fmt/format.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/isolation/paths.hpp"
#include "node/runs/admission.hpp"
#include "node/setup/clients.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  AgentChange change{.isolation = IsolationSettings{}};
  std::string member;
  std::string level;
  bool all = false;
};

std::string describe(const Policy& policy) {
  std::string text = fmt::format("you: {}", name_of(policy.owner));
  for (const Grant& grant : policy.grants)
    text += fmt::format(", {}: {}", grant.member, name_of(grant.level));
  text += fmt::format(", others: {}", name_of(policy.others));
  if (policy.daily_cost) text += fmt::format("; daily cost: ${}", *policy.daily_cost);
  return policy.daily_cap ? fmt::format("{}; daily cap: {}", text, *policy.daily_cap) : text;
}

std::string describe(Isolate isolate) {
  if (isolate == Isolate::none) return "";
  return isolate == Isolate::all ? "; every run is isolated" : "; others' runs are isolated";
}

std::string describe_sandbox(const IsolationSettings& isolation) {
  std::string text;
  const auto add = [&](const char* label, const std::vector<std::string>& items) {
    if (!items.empty()) text += fmt::format("\n  {}: {}", label, fmt::join(items, ", "));
  };
  add("It may read", isolation.expose);
  add("It may reach", isolation.allow_hosts);
  add("It is given", isolation.env);
  if (isolation.setup) add("A new checkout is set up with", {*isolation.setup});
  return text;
}

// For an agent on another machine.
std::string describe_access(const Agent& agent) {
  if (!agent.access) return "";
  return fmt::format("you: {}{}", name_of(*agent.access),
                     describe(agent.isolate.value_or(Isolate::none)));
}

std::string describe(const AgentSettings& settings) {
  return describe(settings.policy) + describe(isolate_of(settings)) +
         (settings.model ? "; model: " + *settings.model : "");
}

// For a result of `spoke agent allow`, and else empty.
std::string describe_grantee(const Json& result) {
  if (!result.contains("devices")) return "";
  const Member member = decode_reply<Member>(result["member"]).value_or(Member{});
  const auto devices = decode_reply<std::vector<LocalDevice>>(result["devices"])
                           .value_or(std::vector<LocalDevice>());
  if (cannot_sign(member.id)) {
    return "\nAn API key or a trigger cannot sign. So it gets at most `write`, and whoever runs "
           "the hub could "
           "ask as it.";
  }
  if (devices.empty()) {
    return fmt::format(
        "\n{0} has no device key yet, and so gets no more than everyone else. Repeat this once\n"
        "{0} has used this release's `spoke` or web app.",
        member.name);
  }
  std::string text = fmt::format(
      "\nIt holds for what a trusted device of {0}'s signs. {0} can compare these with `spoke "
      "device list`:",
      member.name);
  for (const LocalDevice& device : devices) {
    text +=
        fmt::format("\n  {}  {}", printable_line(device.id.value), printable_line(device.label));
    if (device.status != DeviceStatus::trusted) text += "  NOT TRUSTED: see `spoke device trust`";
  }
  return text;
}

template <class Method>
Result<> change_agent(const Context& context, const Method& method,
                      const typename Method::Params& params, std::string_view verb) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(result, node.call(method, params));
  SPOKE_TRY(agent, decode_reply<LocalAgent>(result["agent"]));
  return report(
      context, result,
      fmt::format("{} {} ({}).{}{}", verb, agent.name, describe(agent.settings),
                  describe_sandbox(agent.settings.isolation.value_or(IsolationSettings{})),
                  describe_grantee(result)));
}

// The node has a directory and a PATH of its own, so ours go with the change.
AgentChange as_seen_from_here(AgentChange change) {
  if (change.directory)
    change.directory =
        std::filesystem::weakly_canonical(std::filesystem::absolute(*change.directory)).string();
  if (change.token_file) change.token_file = std::filesystem::absolute(*change.token_file).string();
  for (std::string& path : change.isolation->expose) {
    if (!path.empty()) path = real_path(path).string();
  }
  change.variables = variables_to_keep(current_environment());
  return change;
}

void warn_if_not_installed(const std::string& provider) {
  for (const Client& client :
       find_clients({}, current_environment()).value_or(std::vector<Client>())) {
    if (client.name != provider || client.installed) continue;
    warn(fmt::format("{} is not on PATH, so its runs will fail: {}.", client.cli->title,
                     client.cli->how_to_install));
  }
}

void warn_if_billed_to_a_key(const Context& context) {
  auto node = NodeClient::open(context);
  if (!node || !node->call(local::kStatus).value_or(NodeStatus{}).has_anthropic_key) return;
  warn(
      "The node has ANTHROPIC_API_KEY, so runs are billed to that key and not to a subscription. "
      "To change that, run `spoke stop` and start the node from a shell without it.");
}

Result<> add(const Context& context, const Arguments& arguments) {
  AgentChange change = arguments.change;
  if (!change.provider && change.command.empty()) {
    return wrong_usage("give --provider, or a command after --");
  }
  change.provider = change.provider.value_or("command");
  change.directory = change.directory.value_or(".");
  SPOKE_CHECK(change_agent(context, local::kAgentsAdd, as_seen_from_here(change), "Added"));
  if (change.command.empty()) warn_if_not_installed(*change.provider);
  if (change.provider == "claude") warn_if_billed_to_a_key(context);
  return {};
}

Result<> edit(const Context& context, const Arguments& arguments) {
  return change_agent(context, local::kAgentsEdit, as_seen_from_here(arguments.change), "Changed");
}

Result<> allow(const Context& context, const Arguments& arguments) {
  const auto level = named<Level>(arguments.level);
  if (!level) return wrong_usage("LEVEL must be one of " + all_names<Level>());
  return change_agent(context, local::kAgentsAllow,
                      {arguments.change.name, arguments.member, *level}, "Changed");
}

Result<> remove(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(removed, node.call(api::kAgentsDelete, {arguments.change.name}));
  return report(context, encode(removed),
                fmt::format("Removed {}. Its messages stay.", removed.agent.name));
}

Result<> list(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call_for_all(api::kAgentsList, {.include_archived = arguments.all},
                                     &AgentList::agents));
  Json result = encode(found);
  const auto own = node.call(local::kAgents).value_or(LocalAgents{}).agents;
  std::vector<std::vector<std::string>> rows{
      {"NAME", "STATUS", "PROVIDER", "OWNER", "NODE", "REPOSITORY", "WHO MAY ASK", "DESCRIPTION"}};
  for (const Agent& agent : found.agents) {
    const auto mine = std::ranges::find(own, agent.id, &LocalAgent::id);
    if (mine != own.end()) result["agents"][rows.size() - 1]["settings"] = encode(mine->settings);
    rows.push_back(
        {agent.name,
         fmt::format("{}{}{}", name_of(agent.status), agent.reason ? ": " + *agent.reason : "",
                     agent.connected ? ", on MCP" : ""),
         agent.provider, agent.owner, agent.node, agent.repository.value_or("-"),
         mine == own.end() ? describe_access(agent) : describe(mine->settings), agent.description});
  }
  if (context.json || rows.size() == 1) {
    return report(context, result, "No agents yet. Add one with `spoke agent add`.");
  }
  print_table(rows);
  return {};
}

Command& with_settings(Command& command, AgentChange& change) {
  IsolationSettings& isolation = *change.isolation;
  return command.required("NAME", change.name, "Its handle: up to 32 of a-z 0-9 - _")
      .option("--cwd", "DIR", into(change.directory), "Where it works [here]")
      .option("--others", "LEVEL", into(change.others), "deny, ask, read, write or full [ask]")
      .option("--owner", "LEVEL", into(change.owner), "The same, for your own requests [write]")
      .option("--activity", "WHAT", into(change.activity),
              "What others see of its commands: none, commands or output [commands]")
      .option("--session", "ID", into(change.session),
              "The provider's session to continue, or `new`")
      .option("--model", "NAME", into(change.model),
              "The provider's name for a model; '' leaves the choice to the provider")
      .option("--url", "URL", into(change.url), "An OpenClaw gateway's address")
      .option("--token-file", "FILE", into(change.token_file), "Holds that gateway's token")
      .option("--context", "WHAT", into(change.context),
              "Others start `fresh`, or from a `fork` of that session and your uncommitted files "
              "[fresh]")
      .option("--isolate", "WHICH", into(isolation.isolate),
              "Runs that get a checkout and a sandbox: others, all or none [others; for a command, "
              "none]")
      .option("--parallel", "N", into(isolation.parallel), "Isolated threads at once [3]")
      .option("--expose", "PATH...", into(isolation.expose), "Let the sandbox read this")
      .option("--allow-host", "HOST...", into(isolation.allow_hosts), "Let the sandbox reach this")
      .option("--env", "NAME...", into(isolation.env), "Give the sandbox this variable of the node")
      .option("--setup", "COMMAND", into(isolation.setup),
              "Run this in each new checkout, with the network")
      .option("--daily-cost", "USD", into(change.daily_cost),
              "What each other person's runs may cost in 24 hours, as the provider reports it; 0 "
              "lifts it")
      .option("--daily-cap", "N", into(change.daily_cap),
              "Runs in 24 hours for each other person; 0 is no cap")
      .option("--description", "TEXT", into(change.description), "What it is good for")
      .trailing(change.command);
}

Result<> add_tool(const Context& context, Arguments arguments) {
  if (arguments.change.command.empty()) return wrong_usage("give the tool's command after --");
  arguments.change.provider = kToolProvider;
  return add(context, arguments);
}

Result<> list_tools(const Context& context, const Arguments& /*arguments*/) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call_for_all(api::kToolsList, {}, &ToolList::tools));
  if (context.json) return report(context, encode(found), "");
  std::vector<std::vector<std::string>> rows{{"NAME", "OWNER", "STATUS", "DESCRIPTION"}};
  for (const Tool& tool : found.tools) {
    const std::string status(name_of(tool.status.value_or(AgentStatus::ready)));
    rows.push_back({tool.name, tool.owner.value_or("spoke"), tool.denied ? "denied" : status,
                    tool.description});
  }
  print_table(rows);
  return {};
}

Result<> remove_tool(const Context& context, const Arguments& arguments) {
  const std::string& name = arguments.change.name;
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(api::kAgentsGet, {name}));
  if (!is_tool(found.agent)) return fail(Errc::not_found, name + " is an agent, not a tool");
  SPOKE_TRY(removed, node.call(api::kAgentsDelete, {found.agent.id.value}));
  return report(context, encode(removed), fmt::format("Removed {}.", found.agent.name));
}

// A node tool is kept, and its policy set, as an agent's is.
void add_tool_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  AgentChange& change = arguments->change;
  Command tool = program.add("tool", "Offer commands to `tools.invoke`");
  tool.group(kAgents);
  tool.add("add", "Add a tool on this machine")
      .required("NAME", change.name, "Up to 32 of a-z 0-9 - _")
      .option("--cwd", "DIR", into(change.directory), "Where it runs [here]")
      .option("--others", "LEVEL", into(change.others),
              "deny, ask, or read to let them run it [ask]")
      .option("--description", "TEXT", into(change.description), "What it does, and its args")
      .trailing(change.command)
      .examples(
          R"(The command gets `args` as JSON on stdin, and its stdout is the output. It runs as you.

Example:
  spoke tool add pretty --others read -- jq .)")
      .action(bound(add_tool));
  tool.add("list", "List the workspace's tools").action(bound(list_tools));
  tool.add("allow", "Set whether one member or API key may run a tool")
      .required("NAME", change.name, "One of this machine's tools")
      .required("MEMBER", arguments->member, "A person or an API key")
      .required("LEVEL", arguments->level, "deny, ask or read")
      .action(bound(allow));
  tool.add("remove", "Delete a tool")
      .required("NAME", change.name, "Its name")
      .action(bound(remove_tool));
}

}  // namespace

void add_agent_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  AgentChange& change = arguments->change;
  Command agent = program.add("agent", "Add, list and change agents");
  agent.group(kAgents);

  Command adding = agent.add("add", "Add an agent on this machine");
  adding.option("--provider", "NAME", into(change.provider),
                "claude, codex, opencode, cursor, openclaw, or acp with its command");
  with_settings(adding, change)
      .examples(
          R"(A command after -- gets the request on stdin, and its stdout is the answer. It runs as you,
at any level from read up, unless --isolate puts it in a sandbox.

Examples:
  spoke agent add builder --provider claude --cwd ~/src/app --setup 'npm ci'
  spoke agent add gem --provider acp -- gemini --acp
  spoke agent add shout --others read -- tr a-z A-Z)")
      .action(bound(add));
  agent.add("list", "List the workspace's agents")
      .flag("--all", arguments->all, "Archived ones too")
      .action(bound(list));
  Command editing = agent.add("edit", "Change one of this machine's agents");
  with_settings(editing, change)
      .examples(
          R"(What is not given stays as it is; the defaults above are those of `agent add`.
--expose, --allow-host and --env each repeat, and replace their whole list; '' clears it.

Examples:
  spoke agent edit shout --others deny
  spoke agent edit shout -- tr A-Z a-z)")
      .action(bound(edit));
  agent.add("allow", "Set what one member's requests may do")
      .required("NAME", change.name, "One of this machine's agents")
      .required("MEMBER", arguments->member, "A person, an API key or a trigger")
      .required("LEVEL", arguments->level, "deny, ask, read, write or full")
      .action(bound(allow));
  agent.add("remove", "Delete an agent; its messages stay")
      .required("NAME", change.name, "Its handle")
      .action(bound(remove));
  add_tool_commands(program, context);
}

}  // namespace spoke::node
