#include "node/providers/common/access.hpp"

#include <algorithm>
#include <array>

#include "node/providers/common/cli.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

// Whoever can write one of these can run a command, or widen the next run, through git or an agent.
constexpr std::array<std::string_view, 14> kSettings{
    ".agents",   ".claude",       ".claude.json",   ".codex",     ".config",
    ".cursor",   ".env",          ".gemini",        ".gitconfig", ".git",
    ".mcp.json", "opencode.json", "opencode.jsonc", ".opencode"};

// Programs differ on `~`, on `..` after a link and on spaces, Unicode's included, at either end.
// On Windows, two slashes begin the name of another machine.
bool is_unambiguous(const std::string& path) {
  const auto is_plain = [](char c) { return c > ' ' && c < '\x7f'; };
  return path.find_first_not_of("/\\") < 2 && is_plain(path.front()) && is_plain(path.back()) &&
         path.front() != '~' && path.find('\0') == std::string::npos &&
         std::ranges::none_of(Path(path), [](const Path& part) { return part == ".."; });
}

// A link that is left in a real path dangles, and a write through it could land anywhere.
bool holds_link(const Path& path) {
  return std::ranges::any_of(with_parents(path), is_link);
}

// Some file systems ignore case, and Windows ignores trailing dots and what follows a colon.
bool names_settings(const Path& relative) {
  return std::ranges::any_of(relative, [](const Path& part) {
    std::string name = lower_ascii(part.string());
    name = name.substr(0, name.find(':'));
    name.erase(name.find_last_not_of(". ") + 1);
    return contains(kSettings, name);
  });
}

bool is_settings(const Path& written, const Path& real, const Path& directory) {
  return names_settings(written.lexically_relative(directory)) ||
         names_settings(real.lexically_relative(directory)) ||
         std::ranges::any_of(kSettings, [&](std::string_view name) {
           return is_within(real, real_path(directory / name));
         });
}

bool is_attachment(const Turn& turn, const Path& real) {
  const std::string place = variable(turn.launch.environment, "SPOKE_ATTACHMENTS");
  return !place.empty() && is_within(real, real_path(place));
}

Verdict judge_path(const Turn& turn, const std::string& path, bool edits) {
  const Path directory = real_path(turn.launch.directory);
  const Path written = directory / path;
  const Path real = real_path(written);
  if (!turn.spoke_home.empty() && is_within(real, real_path(turn.spoke_home))) return Verdict::deny;
  const bool is_attached = !edits && is_attachment(turn, real);
  if (!is_unambiguous(path) || !(is_attached || is_within(real, directory)) || holds_link(real)) {
    return Verdict::ask;
  }
  if (!edits) return Verdict::allow;
  const bool needs_no_approval = turn.level == Level::write &&
                                 !is_settings(written, real, directory) && !has_other_names(real);
  return needs_no_approval ? Verdict::allow : Verdict::ask;
}

// Outside its root there is nothing to ask about: the owner's files are not the run's to be shown.
Verdict judge_isolated_path(const Turn& turn, const std::string& path, bool edits) {
  const Isolation& isolation = *turn.isolation;
  const Path written = isolation.directory / path;
  const Path real = real_path(written);
  const bool is_inside = is_within(real, isolation.root);
  const bool is_given = is_inside || (!edits && is_within_any(real, isolation.also_readable));
  const bool is_its_own = (is_inside && isolation.is_checkout) || is_attachment(turn, real);
  const bool is_hidden = is_within_any(real, isolation.sandbox.hidden) && !is_its_own;
  if (path.empty() || !is_given || is_hidden || holds_link(real)) return Verdict::deny;
  if (!is_unambiguous(path)) return isolation.sandboxed ? Verdict::deny : Verdict::ask;
  if (!edits) return Verdict::allow;
  // Without a sandbox, the next approved command, or the provider itself, would act on these.
  if (!isolation.sandboxed && is_settings(written, real, isolation.root)) return Verdict::deny;
  return isolation.is_checkout && turn.level == Level::write ? Verdict::allow : Verdict::ask;
}

// Programs that cannot write or start another, whatever their options, joined by pipes.
bool only_reads(const std::string& command) {
  constexpr std::array<std::string_view, 8> kReaders{"cat", "grep", "head", "ls",
                                                     "nl",  "pwd",  "tail", "wc"};
  return command.find_first_of(";&<>$`(){}\n") == std::string::npos &&
         std::ranges::all_of(split(command, "|"), [&](const std::string& part) {
           const auto words = split(part, " ");
           return !words.empty() && contains(kReaders, words.front());
         });
}

Verdict judge_paths(const Turn& turn, const std::vector<std::string>& paths, bool edits) {
  if (turn.level == Level::full || paths.empty()) return judge_other(turn);
  Verdict verdict = Verdict::allow;
  const auto judge = turn.isolation ? judge_isolated_path : judge_path;
  for (const auto& path : paths) verdict = std::max(verdict, judge(turn, path, edits));
  return verdict;
}

}  // namespace

Verdict judge_read(const Turn& turn, const std::vector<std::string>& paths) {
  return judge_paths(turn, paths, false);
}

Verdict judge_edit(const Turn& turn, const std::vector<std::string>& paths) {
  return judge_paths(turn, paths, true);
}

Verdict judge_other(const Turn& turn) {
  return turn.level == Level::full ? Verdict::allow : Verdict::ask;
}

Verdict judge_command(const Turn& turn, const std::string& command) {
  if (!turn.isolation || !turn.isolation->sandboxed) return judge_other(turn);
  return turn.level == Level::write || only_reads(command) ? Verdict::allow : Verdict::ask;
}

}  // namespace spoke::node
