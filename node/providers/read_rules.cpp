#include "node/providers/read_rules.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "node/isolation/paths.hpp"
#include "node/providers/common/cli.hpp"
#include "node/providers/common/json_view.hpp"
#include "node/providers/common/owner_settings.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::array kClaudeManaged{"/etc/claude-code", "/Library/Application Support/ClaudeCode",
                                    "C:/Program Files/ClaudeCode"};

// Leaves only `*` and `?`: a set such as [a-z] becomes `?`, and a choice such as {a,b} `*`.
std::string simplified(std::string_view pattern) {
  std::string simple;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    char c = pattern[at];
    if (c == '[' || c == '{') {
      at = std::min(pattern.find(c == '[' ? ']' : '}', at), pattern.size());
      c = c == '[' ? '?' : '*';
    }
    if (c == '\\') c = '*';  // An escape, or a separator on Windows.
    simple += c;
  }
  return simple;
}

// The directories in it are as they are named, brackets and all.
std::string as_rule(const Path& pattern) {
  std::string simple;
  for (const char c : pattern.generic_string()) {
    simple += c;
    if (simple.ends_with("/**/")) simple.replace(simple.size() - 4, 4, "*/");  // Or no directory.
  }
  while (simple.ends_with('/')) simple.pop_back();
  return lower_ascii(simple);
}

bool matches(std::string_view pattern, std::string_view text) {
  std::size_t at = 0;
  std::size_t star = std::string_view::npos;
  for (std::size_t read = 0, read_at_star = 0; read < text.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      read_at_star = read;
    } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[read])) {
      ++at;
      ++read;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      read = ++read_at_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

class Loader {
 public:
  Loader(const Path& directory, const Environment& environment)
      : directory_(directory),
        environment_(environment),
        home_(state_directory(environment, "HOME", "")),
        projects_(with_parents(directory)) {}

  Result<> claude() {
    std::vector<Path> own{claude_home(environment_) / "settings.json"};
    for (const Path managed : kClaudeManaged) {
      own.push_back(managed / "managed-settings.json");
      for (const Path& file : entries_of(managed / "managed-settings.d")) {
        if (file.extension() == ".json") own.push_back(file);
      }
    }
    for (const Path& file : own) SPOKE_CHECK(add_read_tool_rules(file, directory_));
    for (const Path& project : projects_) {
      if (project == home_ && project != directory_) continue;  // Those are the user's, as above.
      for (const Path& file : claude_project_files(project)) {
        SPOKE_CHECK(add_read_tool_rules(file, project));
      }
    }
    return {};
  }

  Result<> cursor() {
    SPOKE_CHECK(add_read_tool_rules(home_ / ".cursor/cli-config.json", directory_));
    for (const Path& project : projects_) {
      SPOKE_CHECK(add_read_tool_rules(project / ".cursor/cli.json", project));
    }
    return ignore_files(".cursorignore");
  }

  Result<> opencode() {
    for (const char* built_in : {"*.env", "*.env.*"})
      add(built_in, directory_, "OpenCode's defaults");
    for (const Path& file : opencode_user_files(environment_))
      SPOKE_CHECK(add_opencode_rules(file));
    for (const Path& project : projects_) {
      for (const Path& file : opencode_project_files(project))
        SPOKE_CHECK(add_opencode_rules(file));
    }
    for (const Path& file : opencode_overriding_files(environment_))
      SPOKE_CHECK(add_opencode_rules(file));
    return {};
  }

  Result<> codex() {
    for (const Path& project : projects_)
      SPOKE_CHECK(add_codex_rules(project / ".codex/config.toml"));
    return add_codex_rules(codex_home(environment_) / "config.toml");
  }

  Result<> ignore_files(const char* name) {
    for (const Path& project : projects_) {
      if (!path_exists(project / name)) continue;
      SPOKE_TRY(text, read_file(project / name));
      for (const std::string& line : split(text, "\r\n")) {
        const std::string_view pattern = trim(line);
        if (pattern.empty() || pattern.starts_with('#') || pattern.starts_with('!')) continue;
        add(std::string(pattern), project, name);
      }
    }
    return {};
  }

  std::vector<ReadRule> take() { return std::move(rules_); }

 private:
  // A pattern that starts with one slash is absolute to some CLIs, and relative to others.
  void add(const std::string& given, const Path& base, const Path& file) {
    const auto open = given.find('{');
    const auto close = given.find('}', open);
    if (close != std::string::npos && given.rfind('{') == open) {
      for (const std::string& each : split(given.substr(open + 1, close - open - 1), ",")) {
        add(given.substr(0, open) + each + given.substr(close + 1), base, file);
      }
      return;
    }
    const std::string pattern = simplified(given);
    const auto keep = [&](const Path& path) {
      for (const Path& spelling : {path.lexically_normal(), real_path(path)}) {
        rules_.push_back({as_rule(spelling), file.filename().string()});
      }
    };
    for (const std::string_view home : {"~/", "$HOME/"}) {
      if (pattern.starts_with(home)) return keep(home_ / pattern.substr(home.size()));
    }
    if (pattern.starts_with("//")) return keep(pattern.substr(1));
    if (Path(pattern).has_root_directory()) keep(pattern);
    const Path relative = Path(pattern).relative_path();
    keep(base / relative);
    if (pattern.starts_with('/') || pattern.starts_with("../")) return;
    keep(base / "**" / relative);
  }

  // Such as "Read(./secrets/**)", and "Read" for every file.
  Result<> add_read_tool_rules(const Path& file, const Path& base) {
    SPOKE_TRY(settings, merge_json_files({file}));
    for (const char* list : {"deny", "ask"}) {
      for (const JsonView item : JsonView(settings)["permissions"][list].items()) {
        const std::string rule(trim(item.text()));
        if (rule == "Read" || rule == "*") add("*", directory_, file);
        if (!rule.starts_with("Read(") || !rule.ends_with(')')) continue;
        add(rule.substr(5, rule.size() - 6), base, file);
      }
    }
    return {};
  }

  // `permission` is an action, or has one for each tool, which may have one for each pattern.
  Result<> add_opencode_rules(const Path& file) {
    SPOKE_TRY(settings, merge_json_files({file}));
    JsonView reading = JsonView(settings)["permission"];
    if (reading.json().is_object()) reading = reading[reading["read"].present() ? "read" : "*"];
    if (reading == "deny" || reading == "ask") add("*", directory_, file);
    for (const auto& [pattern, action] : reading.fields()) {
      if (action == "allow") continue;
      for (const Path& project : projects_) {
        if (project == directory_ || path_exists(project / ".git")) add(pattern, project, file);
      }
    }
    return {};
  }

  // Of every profile, since a session can change to any.
  Result<> add_codex_rules(const Path& file) try {
    if (!path_exists(file)) return {};
    SPOKE_TRY(text, read_file(file));
    std::ostringstream converted;
    converted << toml::json_formatter(toml::parse(text));
    SPOKE_TRY(settings, parse_json(converted.str()));
    for (const auto& [name, profile] : JsonView(settings)["permissions"].fields()) {
      for (const auto& [path, access] : profile["filesystem"].fields()) {
        // A name such as ":workspace_roots" stands for directories that Codex finds by itself.
        const bool is_named = path.starts_with(':');
        if (!is_named && is_codex_denial(access)) add(path, directory_, file);
        for (const auto& [below, inner] : access.fields()) {
          if (is_codex_denial(inner)) {
            add(is_named ? below : fmt::format("{}/{}", path, below), directory_, file);
          }
        }
      }
    }
    return {};
  } catch (const toml::parse_error&) {
    return fail(Errc::invalid_request, file.string() + " is not valid TOML",
                "the agent's owner has to correct it");
  }

  static bool is_codex_denial(JsonView access) { return access == "deny" || access == "none"; }

  Path directory_;
  const Environment& environment_;
  Path home_;
  std::vector<Path> projects_;  // The directory and those above it, any of which may have settings.
  std::vector<ReadRule> rules_;
};

}  // namespace

Result<std::vector<ReadRule>> load_read_rules(std::string_view provider, const Path& directory,
                                              const Environment& environment) {
  Loader loader(directory, environment);
  if (provider == "claude") SPOKE_CHECK(loader.claude());
  if (provider == "codex") SPOKE_CHECK(loader.codex());
  if (provider == "cursor") SPOKE_CHECK(loader.cursor());
  if (provider == "opencode") SPOKE_CHECK(loader.opencode());
  if (provider == "acp") SPOKE_CHECK(loader.ignore_files(".geminiignore"));
  return loader.take();
}

bool covers(const ReadRule& rule, const Path& file) {
  const std::string path = lower_ascii(file.generic_string());
  return matches(rule.pattern, path) || matches(rule.pattern + "/*", path);
}

}  // namespace spoke::node
