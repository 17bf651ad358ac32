#include "node/providers/common/cli.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "node/providers/common/access.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxQuotedBytes = 300;

// A node started from inside an agent's session has these, and they would tie a turn to it.
constexpr std::array kOuterSession{"CLAUDECODE",
                                   "CLAUDE_CODE_ENTRYPOINT",
                                   "CLAUDE_CODE_MESSAGING_SOCKET",
                                   "CLAUDE_CODE_MESSAGING_TOKEN",
                                   "CLAUDE_CODE_SESSION_ID",
                                   "CLAUDE_PROJECT_DIR",
                                   "CODEX_THREAD_ID",
                                   "GEMINI_CLI",
                                   "OPENCODE_PID"};

std::string quote(std::string_view words) {
  return std::string(cut_text(printable_line(trim(words)), kMaxQuotedBytes));
}

}  // namespace

Launch Cli::launch(const Turn& turn, const std::vector<std::string>& arguments) const {
  Launch launch = turn.launch;
  if (launch.command.empty()) launch.command = {std::string(program)};
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  if (const auto& isolation = turn.isolation; isolation && !isolation->program.empty()) {
    launch.command.front() = isolation->program.string();
  }
  for (const char* name : kOuterSession) launch.environment.erase(name);
  launch.environment["PWD"] = real_path(launch.directory).string();
  return launch;
}

Failure Cli::cannot_start(const Launch& launch, Error error) const {
  std::error_code ignored;
  if (std::filesystem::is_directory(real_path(launch.directory), ignored))
    error.hint = how_to_install;
  return fail(std::move(error));
}

Outcome Cli::auth_required() const {
  return failed_with("auth_required",
                     fmt::format("{} is not signed in, or its key was refused; on the agent's "
                                 "machine, {}",
                                 title, how_to_sign_in));
}

Outcome Cli::session_lost() const {
  return failed_with("session_lost",
                     fmt::format("{} no longer has this session; the agent's owner can give it "
                                 "another, or add the agent again",
                                 title));
}

Outcome Cli::session_full() const {
  return failed_with("session_full",
                     fmt::format("this session is too long for {} to go on with; the agent's owner "
                                 "can start another with `spoke agent edit NAME --session new`",
                                 title));
}

Outcome Cli::rate_limited(std::optional<TimePoint> until) const {
  return failed_with("rate_limited",
                     fmt::format("{} has reached a rate or usage limit; ask again {}", title,
                                 until ? "after " + format_time(*until) : "later"));
}

Outcome Cli::provider_error(std::string_view what_it_did) const {
  return failed_with(
      "provider_error",
      fmt::format("{} {}; ask again, or have its owner read `spoke run raw`", title, what_it_did));
}

Outcome Cli::failure(std::optional<std::int64_t> http_status, std::string_view its_words) const {
  if (http_status == 401) return auth_required();
  if (http_status == 429) return rate_limited();
  if (mentions(its_words, {"prompt is too long", "too large to compact", "context window",
                           "context_length_exceeded", "maximum context length"})) {
    return session_full();
  }
  return provider_error(its_words.empty() ? "failed" : "failed: " + quote(its_words));
}

Finding Cli::diagnose_program(const std::string& command, const Environment& environment) const {
  Finding finding{.ok = Known::no, .fix = std::string(how_to_install)};
  const auto path = find_program({.command = {command}, .environment = environment});
  if (!path) {
    finding.message = fmt::format("{} is not installed: {}", title, path.error().message);
    return finding;
  }
  const auto version = run_briefly({command, "--version"}, environment);
  if (!version || version->code != 0) {
    finding.message = fmt::format("`{} --version` fails", path->string());
    return finding;
  }
  return {.ok = Known::yes,
          .message = fmt::format("{}, at {}", quote(version->out), path->string())};
}

Finding Cli::login_finding(Known signed_in) const {
  Finding finding{.topic = Finding::Topic::login, .ok = signed_in};
  if (signed_in == Known::yes) {
    finding.message = fmt::format("{} has credentials", title);
  } else if (signed_in == Known::no) {
    finding.message = fmt::format("{} is not signed in", title);
    finding.fix = how_to_sign_in;
  } else {
    finding.message = fmt::format("only a run can tell whether {} is signed in", title);
    finding.fix = fmt::format("if runs fail with auth_required, {}", how_to_sign_in);
  }
  return finding;
}

std::string variable(const Environment& environment, const std::string& name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : found->second;
}

Path state_directory(const Environment& environment, const std::string& name, const Path& in_home) {
  if (std::string given = variable(environment, name); !given.empty()) return given;
  for (const char* home_name : {"HOME", "USERPROFILE"}) {
    if (const Path home = variable(environment, home_name); !home.empty()) return home / in_home;
  }
  return {};
}

bool is_uuid(std::string_view text) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  return std::ranges::equal(text, kShape, [](unsigned char c, char shape) {
    return shape == '-' ? c == '-' : std::isxdigit(c) != 0;
  });
}

Failure implausible_session_id(const Cli& cli, std::string_view id, std::string hint) {
  const bool is_number = !id.empty() && id.find_first_not_of("0123456789") == std::string::npos;
  return fail(Errc::invalid_request,
              fmt::format("`{}` is not a session id of {}{}", quote(id), cli.title,
                          is_number ? ": it looks like a process id" : ""),
              std::move(hint));
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> phrases) {
  const std::string lower = lower_ascii(text);
  return std::ranges::any_of(
      phrases, [&](std::string_view phrase) { return lower.find(phrase) != std::string::npos; });
}

}  // namespace spoke::node
