#include "node/terminal/testing/desk.hpp"

#include <fmt/core.h>

#include <csignal>
#include <map>

#include "shared/net/fetch.hpp"

namespace spoke::testing {
namespace {

constexpr int kMostEarlyPrompts = 20;

}  // namespace

Window::Window(Words tmux_command, Environment environment, std::string cli, const Path& directory,
               const std::string& claude_mode)
    : tmux_(std::move(tmux_command)), environment_(std::move(environment)), cli_(std::move(cli)) {
  Words command = tmux_;
  command.insert(command.end(),
                 {"new-session", "-d", "-s", name_, "-x", "200", "-y", "100", "-c", directory,
                  "exec " + cli_ + (cli_ == "claude" ? " --permission-mode " + claude_mode : "")});
  output_of(run(command, environment_));
  const std::map<std::string, std::string> ready{
      {"claude", claude_mode == "default" ? "for shortcuts" : "shift+tab to cycle"},
      {"codex", "mock-model default"},
      {"opencode", "1 MCP"}};
  await_text(ready.at(cli_));
}

std::string Window::tmux(const std::string& command, const Words& arguments) const {
  Words words = tmux_;
  words.insert(words.end(), {command, "-t", name_});
  words.insert(words.end(), arguments.begin(), arguments.end());
  return output_of(run(words, environment_));
}

void Window::type(const std::string& text) const {
  const int before = times_shown(text);
  tmux("send-keys", {"-l", text});
  await(cli_ + " shows the typed " + text, [&] { return times_shown(text) > before; });
}

void Window::press(const std::string& key) const {
  tmux("send-keys", {key});
}

// Codex takes an Enter that closely follows fast typing for part of a paste, unless another key
// comes between them.
void Window::enter(const std::string& text) const {
  type(text);
  press("End");
  press("Enter");
}

void Window::erase(const std::string& draft) const {
  press("C-u");
  await("the draft is gone", [&] { return !shows(draft); });
}

void Window::escape() const {
  press("Escape");
  if (cli_ != "opencode") return;
  await_text("again to interrupt");
  press("Escape");
}

void Window::close() const {
  tmux("kill-session");
}

std::string Window::screen() const {
  return tmux("capture-pane", {"-p", "-J"});
}

std::string Window::last_screen() const try {
  return screen();
} catch (const std::exception& error) {
  return error.what();
}

int Window::times_shown(const std::string& text) const {
  const std::string all = screen();
  int count = 0;
  for (auto at = all.find(text); at != std::string::npos; at = all.find(text, at + 1)) ++count;
  return count;
}

void Window::await_text(const std::string& text) const try {
  await(cli_ + " shows " + text, [&] { return shows(text); });
} catch (const std::runtime_error& error) {
  throw std::runtime_error(error.what() + ("\n" + screen()));
}

Desk::Desk(const std::string& invite, const std::string& name) : node_(agents_.environment()) {
  const Scratch& home = agents_.home();
  const std::string project = agents_.project().path();
  const std::string key = agents_.environment().at("ANTHROPIC_API_KEY");
  home.write(".claude.json",
             dump_json({{"hasCompletedOnboarding", true},
                        {"customApiKeyResponses", {{"approved", Json::array({key})}}},
                        {"projects", {{project, {{"hasTrustDialogAccepted", true}}}}}}));
  home.write(".codex/config.toml", fmt::format("{}[projects.\"{}\"]\ntrust_level = \"trusted\"\n",
                                               home.read(".codex/config.toml"), project));
  node_.join(invite, name);
  node_.start();
  output_of(node_.spoke({"setup"}));
}

// Codex's daemon outlives its terminals. Everything that has this home was started by the test.
Desk::~Desk() {
  try {
    Words command = tmux();
    command.emplace_back("kill-server");
    run(command);
    node_.stop();
    await("the CLIs have ended", [&] {
      const std::vector<int> left = agents_.processes();
      for (const int pid : left) ::kill(pid, SIGKILL);
      return left.empty();
    });
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
}

Words Desk::tmux() const {
  return {"tmux", "-u", "-f", "/dev/null", "-S", agents_.home() / "tmux.sock"};
}

Window Desk::open(const std::string& cli, const std::string& agent,
                  const std::string& claude_mode) const {
  Environment environment = node_.environment();
  environment["LANG"] = "C.UTF-8";
  environment["OPENCODE_PERMISSION"] = R"({"bash": "ask"})";
  Window window(tmux(), environment, cli, agents_.project().path(), claude_mode);
  // A CLI may take a prompt before it has connected to its MCP servers.
  for (int refusals = 0; !window.shows("Tool said"); ++refusals) {
    if (refusals == kMostEarlyPrompts) throw std::runtime_error(cli + " has no tools of Spoke's");
    window.enter(prompt_to_call("register", {{"name", agent}}));
    await(cli + " answers", [&] {
      return window.shows("Tool said") || window.times_shown("no such tool") > refusals;
    });
  }
  await("the node reaches " + agent, [&] { return !session_of(agent).value_or("").empty(); });
  return window;
}

std::optional<std::string> Desk::session_of(const std::string& agent) const {
  const Json address = must(parse_json(must(read_file(node_.home() + "/node.json"))));
  const auto call = [&](const std::string& method) {
    const auto response =
        net::fetch({address["url"].get<std::string>() + "/call",
                    {{"authorization", "Bearer " + address["token"].get<std::string>()}},
                    dump_json({{"method", method}, {"params", Json::object()}})});
    return must(parse_json(must(response).body));
  };
  const Json agents = call("local.agents")["agents"];
  const Json sessions = call("local.sessions")["sessions"];
  for (const Json& session : sessions) {
    const auto is_its = [&](const Json& each) {
      return each["id"] == session["agentId"] && each["name"] == agent;
    };
    if (!session.contains("problem") && std::ranges::any_of(agents, is_its)) {
      return session["session"].get<std::string>();
    }
  }
  return std::nullopt;
}

}  // namespace spoke::testing
