#include "node/setup/doctor.hpp"

#include <fmt/format.h>

#include "node/link/hub_address.hpp"
#include "node/runs/admission.hpp"
#include "node/setup/setup.hpp"
#include "node/state/agents.hpp"
#include "node/state/schema.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMachine = "This machine";
constexpr const char* kJoinAgain = "ask an admin for a new invite, then run `spoke join LINK`";

// Collects the checks of one subject.
struct Report {
  std::vector<Check>& checks;
  std::string subject;

  void add(std::string topic, Health status, std::string message, std::string fix = "") const {
    checks.push_back({subject, std::move(topic), status, std::move(message)});
    if (!fix.empty()) checks.back().fix = std::move(fix);
  }

  void failed(std::string topic, const Error& error, const std::string& fix) const {
    add(std::move(topic), Health::problem, error.message, error.hint.value_or(fix));
  }
};

struct JoinedWorkspace {
  Membership membership;
  std::vector<LocalAgent> agents;
};

Result<std::vector<JoinedWorkspace>> load_state(const Home& home) {
  std::vector<JoinedWorkspace> all;
  std::error_code error;
  if (!fs::exists(home.database(), error) && !error) return all;
  try {
    SPOKE_TRY(db, open_state(home));
    for (const Membership& membership : load_memberships(*db)) {
      all.push_back({membership, AgentStore(*db, membership.node_id).all()});
      std::erase_if(all.back().agents,
                    [](const auto& agent) { return is_removed(agent.settings); });
    }
  } catch (const sql::DatabaseError& failure) {
    return fail(Errc::unavailable, fmt::format("{}: {}", home.database().string(), failure.what()));
  }
  return all;
}

std::vector<JoinedWorkspace> check_home(const Report& report, const Home& home) {
  const auto state = load_state(home);
  if (home.disk_is_full()) {
    report.add("home", Health::problem, fmt::format("the disk of {} is full", home.root().string()),
               "make room there");
  } else if (!state) {
    report.failed("home", state.error(),
                  "check its owner and the disk; if it is damaged, move it away and join again");
  } else if (state->empty()) {
    report.failed("home", not_joined().value(), kJoinAgain);
  } else {
    report.add("home", Health::ok, home.root().string());
  }
  return state.value_or(std::vector<JoinedWorkspace>());
}

void check_node(const Report& report, const Result<NodeStatus>& node, bool has_agents) {
  if (!node) return report.failed("node", node.error(), "run `spoke node` to see why");
  if (!node->running && has_agents) {
    report.add("node", Health::problem, "not running, so this machine's agents are offline",
               "run `spoke node`, or `spoke agent list`, which starts it in the background");
  } else if (!node->running) {
    report.add("node", Health::note, "not running; it starts when a command needs it");
  } else if (node->problem) {
    report.add("node", Health::problem, "it refuses new work: " + node->problem->message,
               node->problem->hint.value_or(""));
  } else if (node->version != spoke_version()) {
    report.add("node", Health::problem,
               fmt::format("it is version {}, and this program {}", node->version, spoke_version()),
               "run `spoke stop`; the next command starts the new one");
  } else {
    report.add("node", Health::ok, fmt::format("running (pid {})", node->pid.value_or(0)));
  }
}

// The credential goes only to a hub that has proved who it is. Returns whether it was accepted.
bool check_hub(const Report& report, const Membership& hub) {
  if (const auto verified = verify_hub(hub); !verified) {
    report.failed(verified.error().code == Errc::forbidden ? "identity" : "hub", verified.error(),
                  "check that the hub is running (`spoke up`, if it is this machine's); if it has "
                  "moved, run `spoke hub-url URL`");
    return false;
  }
  report.add("hub", Health::ok, hub.url + " answers");
  report.add("tls", Health::ok,
             hub.url.starts_with("https:") ? "its certificate is trusted"
                                           : "not needed: the hub is on this machine");
  report.add("identity", Health::ok, "it is the hub that this machine joined");
  const auto status = call_hub(hub, api::kHubStatus);
  if (status) {
    report.add("credential", Health::ok, "signed in as " + hub.member);
    if (status->problem) report.failed("store", *status->problem, "");
  } else if (status.error().code == Errc::unauthorized) {
    report.add("credential", Health::problem, "the hub no longer accepts it", kJoinAgain);
  } else {
    report.failed("credential", status.error(), "try again, or ask the hub's admin");
  }
  return status.has_value();
}

void check_link(const Report& report, const WorkspaceStatus& status) {
  if (status.state == LinkState::online) {
    report.add("link", Health::ok, "the node is connected");
  } else if (status.problem) {
    report.failed("link", *status.problem,
                  "the node tries again by itself; a proxy before the hub must pass WebSockets");
  } else {
    report.add("link", Health::note, fmt::format("the node is {}", name_of(status.state)));
  }
  if (status.refused > 0) {
    report.add("outbox", Health::note, fmt::format("messages refused: {}", status.refused),
               "read them with `spoke outbox`, and discard them with --clear");
  }
}

void check_isolation(const Report& report, const std::vector<LocalAgent>& agents) {
  const auto user = std::ranges::find_if(
      agents, [](const LocalAgent& agent) { return isolate_of(agent.settings) != Isolate::none; });
  if (user == agents.end()) return;
  const Environment environment = environment_of(user->settings);
  const bool needs_socat = std::ranges::any_of(agents, [](const LocalAgent& agent) {
    return agent.settings.isolation && !agent.settings.isolation->allow_hosts.empty();
  });
  Result<> sandbox = probe_sandbox(environment);
  if (const auto words = sandbox_prefix({.proxy = Sandbox::Proxy{}}, environment);
      sandbox && needs_socat && !words) {
    return report.failed("sandbox", words.error(), "");
  }
  if (sandbox) {
    report.add("sandbox", Health::ok, "it confines isolated runs");
  } else {
    sandbox.error().message += ", so isolated runs wait for your approval to act";
    report.failed("sandbox", sandbox.error(), "");
  }
  if (!find_program({{"git"}, {}, environment})) {
    report.add("git", Health::problem, "git is not installed, so no run can get a checkout",
               "install git");
  }
}

void check_agent(const Report& report, const LocalAgent& agent, const Membership* hub) {
  const std::string topic = "@" + agent.name;
  const AgentSettings& settings = agent.settings;
  const std::string edit =
      fmt::format("put it back, or change the agent with `spoke agent edit {}`", agent.name);
  if (std::error_code error; !fs::is_directory(settings.directory, error)) {
    return report.add(topic, Health::problem, "its directory is gone: " + settings.directory, edit);
  }
  if (!settings.command.empty()) {
    const auto found = find_program({.command = settings.command,
                                     .directory = settings.directory,
                                     .environment = environment_of(settings)});
    if (!found) return report.add(topic, Health::problem, found.error().message, edit);
  }
  if (hub == nullptr) return;
  const auto known = call_hub(*hub, api::kAgentsGet, {agent.id.value});
  if (!known && known.error().code == Errc::not_found) {
    return report.add(topic, Health::problem, "the hub no longer has it, as after a restore",
                      "remove it and add it again");
  }
  if (!known) return report.add(topic, Health::note, known.error().message);
  if (known->agent.status != AgentStatus::needs_attention) {
    return report.add(topic, Health::ok, std::string(name_of(known->agent.status)));
  }
  if (known->agent.reason == "not_installed") {
    return report.add(topic, Health::problem, "its program is not installed",
                      "install it, then restart the node with `spoke stop`");
  }
  report.add(topic, Health::problem,
             "needs attention: " + known->agent.reason.value_or("no reason given"),
             known->agent.reason == "auth_required"
                 ? "sign in to its CLI on this machine; its next completed run clears this"
                 : fmt::format("give it a new session with `spoke agent edit {} --session new`",
                               agent.name));
}

void check_terminal(const Report& report, const LocalAgent& agent, const ConnectedSession& session,
                    const PrincipalId& owner) {
  const std::string whose = "the open session of @" + agent.name;
  if (const auto& problem = session.problem) {
    report.add("terminal", Health::note, whose + " cannot be reached: " + problem->message,
               problem->hint.value_or(""));
  } else if (live_words(agent.settings, owner, {.origin_id = owner}) == LiveWords::none) {
    report.add("terminal", Health::note,
               whose + " gets none of your requests, because you limit or isolate them");
  } else {
    report.add("terminal", Health::ok,
               whose + " can be reached" + (session.session.empty() ? "" : ": " + session.session));
  }
}

void check_workspace(const Report& report, const JoinedWorkspace& joined,
                     const Result<NodeStatus>& node,
                     const std::vector<ConnectedSession>& sessions) {
  std::optional<Membership> reached;
  for (const Membership& hub : at_each_address(joined.membership)) {
    if (check_hub(report, hub)) reached = hub;
  }
  if (reached && node) {
    for (const WorkspaceStatus& status : node->workspaces) {
      if (status.node_id == joined.membership.node_id) check_link(report, status);
    }
  }
  for (const LocalAgent& agent : joined.agents) {
    check_agent(report, agent, reached ? &*reached : nullptr);
    const auto session = std::ranges::find(sessions, agent.id, &ConnectedSession::agent_id);
    if (session != sessions.end())
      check_terminal(report, agent, *session, joined.membership.member_id);
  }
}

// A machine that only lends its agents needs no setup.
void check_entry(const Report& report, const Piece& server, bool has_agents) {
  const SetupChange change = plan_piece(server);
  if (change.error) {
    report.add("mcp", Health::problem, fmt::format("{}: {}", change.file, change.error->message),
               change.error->hint.value_or(""));
  } else if (has_agents && !is_in_file(server)) {
    report.add("mcp", Health::note, "your own sessions lack Spoke's tools",
               "to add them, run `spoke setup`");
  } else if (change.action != SetupAction::unchanged) {
    report.add("mcp", Health::problem,
               change.file + " has no current entry for this program and home",
               "run `spoke setup`");
  } else if (is_disabled(server, read_client_file(server.file).value_or(""))) {
    report.add("mcp", Health::note, "switched off in " + change.file,
               "to use Spoke there, set its `enabled` to true");
  } else {
    report.add("mcp", Health::ok, "set up in " + change.file);
  }
}

void check_plugin(const Report& report, const Client& client) {
  const auto plugin = std::ranges::find(client.pieces, Piece::Kind::whole_file, &Piece::kind);
  if (plugin == client.pieces.end()) return;
  // The piece after it lists it.
  const bool is_current = std::all_of(plugin, client.pieces.end(), [](const Piece& piece) {
    return plan_piece(piece).action == SetupAction::unchanged;
  });
  if (is_current) return report.add("plugin", Health::ok, "set up in " + plugin->file.string());
  report.add("plugin", Health::note,
             "missing or out of date, so requests may not reach its terminal", "run `spoke setup`");
}

void check_client(const Report& report, const Client& client, const std::vector<LocalAgent>& agents,
                  const Result<NodeStatus>& node, Environment environment) {
  const auto uses_client = [&](const LocalAgent& agent) {
    const auto& command = agent.settings.command;
    return agent.settings.provider == client.name &&
           (command.empty() || command.front() == client.cli->program);
  };
  const auto user = std::ranges::find_if(agents, uses_client);
  const bool isolates = std::ranges::any_of(agents, [&](const LocalAgent& agent) {
    return uses_client(agent) && isolate_of(agent.settings) != Isolate::none;
  });
  if (user == agents.end() && !client.installed) {
    return report.add("program", Health::note, "not installed");
  }
  if (user != agents.end()) environment = environment_of(user->settings);
  // Runs have the node's variables, and not this shell's. The key is only noticed, and never sent.
  if (node && node->running) environment.erase("ANTHROPIC_API_KEY");
  if (node && node->has_anthropic_key) environment["ANTHROPIC_API_KEY"] = "the node's";
  const auto provider = find_provider(client.name);
  const auto findings = provider ? (*provider)->diagnose(environment)
                                 : std::vector{client.cli->diagnose_program(
                                       std::string(client.cli->program), environment)};
  for (const Finding& finding : findings) {
    if (finding.topic == Finding::Topic::isolated_login && !isolates) continue;
    Health status = finding.ok == Known::yes ? Health::ok : Health::note;
    if (finding.ok == Known::no) status = Health::problem;
    report.add(finding.topic == Finding::Topic::program ? "program" : "login", status,
               finding.message, finding.fix);
  }
  if (!client.installed) return;
  check_entry(report, client.pieces.front(), !agents.empty());
  check_plugin(report, client);
}

}  // namespace

std::vector<Check> examine(const Home& home, const Result<NodeStatus>& node,
                           const std::vector<ConnectedSession>& sessions,
                           const Environment& environment) {
  std::vector<Check> checks;
  const Report machine{checks, kMachine};
  const auto workspaces = check_home(machine, home);
  std::vector<LocalAgent> agents;
  for (const JoinedWorkspace& joined : workspaces) {
    agents.insert(agents.end(), joined.agents.begin(), joined.agents.end());
  }
  check_node(machine, node, !agents.empty());
  check_isolation(machine, agents);
  const auto clients = find_clients(server_command(home, environment), environment);
  if (!clients) machine.failed("settings", clients.error(), "");
  for (const JoinedWorkspace& joined : workspaces) {
    check_workspace({checks, "Workspace " + joined.membership.label}, joined, node, sessions);
  }
  for (const Client& client : clients.value_or(std::vector<Client>())) {
    check_client({checks, std::string(client.cli->title)}, client, agents, node, environment);
  }
  return checks;
}

}  // namespace spoke::node
