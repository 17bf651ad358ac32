#include "node/isolation/git.hpp"

#include <fmt/core.h>

#include "shared/api/limits.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxPrintedBytes = 512 * kMiB;  // The listing of a few million files.
constexpr Duration kCommandTimeout = std::chrono::minutes(30);
constexpr std::size_t kMaxQuotedBytes = 2 * kKiB;
constexpr std::size_t kSha256Digits = 64;

}  // namespace

// A hook that starts the node has these set for its own repository.
Git Git::of_user(const Path& directory, Environment environment, std::stop_token stop) {
  for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                           "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"}) {
    environment.erase(name);
  }
  return {{{"git"}, directory, std::move(environment)}, std::move(stop)};
}

Git Git::of_spoke(const Path& git_directory, const Environment& environment, std::stop_token stop) {
  Environment variables{{"GIT_DIR", git_directory.string()},
                        {"GIT_CONFIG_NOSYSTEM", "1"},
                        {"GIT_CONFIG_GLOBAL", "/dev/null"},
                        {"GIT_ATTR_NOSYSTEM", "1"},
                        {"GIT_DEFAULT_REF_FORMAT", "files"},  // The node writes some refs itself.
                        // By default, a power cut can leave objects and the index empty.
                        {"GIT_CONFIG_PARAMETERS", "'core.fsync=all' 'core.fsyncMethod=batch'"}};
  for (const char* name : {"PATH", "PATHEXT", "SystemRoot"}) {
    if (environment.contains(name)) variables[name] = environment.at(name);
  }
  return {{{"git"}, git_directory, std::move(variables)}, std::move(stop)};
}

Git Git::with(const std::string& variable, const std::string& value) const {
  Git git = *this;
  git.launch_.environment[variable] = value;
  return git;
}

// The directory stays the repository's, so that a relative entry of PATH finds nothing of a run's.
Git Git::in_work_tree(const Path& directory) const {
  return with("GIT_WORK_TREE", directory.string());
}

Result<std::string> Git::run(const Words& arguments, const std::string& input) const {
  Launch launch = launch_;
  launch.command.insert(launch.command.end(), arguments.begin(), arguments.end());
  if (const auto found = find_program(launch); !found) {
    return fail(Errc::unavailable, "git cannot run: " + found.error().message, "install git");
  }
  SPOKE_TRY(printed, run_to_end(launch, {input, kCommandTimeout, kMaxPrintedBytes, stop_}));
  if (printed.out.size() >= kMaxPrintedBytes) {
    return fail(Errc::too_large, "the repository has too many files");
  }
  if (printed.code == 0) return std::move(printed.out);
  const std::string words = printable(trim(printed.err));
  return fail(Errc::conflict,
              words.empty() ? "git failed" : std::string(cut_text(words, kMaxQuotedBytes)));
}

Result<std::string> Git::line(const Words& arguments, const std::string& input) const {
  SPOKE_TRY(out, run(arguments, input));
  return std::string(trim(out, "\r\n"));
}

Result<Words> Git::list(const Words& arguments, const std::string& input) const {
  SPOKE_TRY(out, run(arguments, input));
  return split(out, {"\0", 1});
}

bool Git::has_commit(const std::string& id) const {
  return run({"cat-file", "-e", "--end-of-options", id + "^{commit}"}).has_value();
}

Result<> create_repository(const Path& git_directory, const std::string& commit,
                           const Environment& environment) {
  std::filesystem::create_directories(git_directory / "info");
  const char* const format = commit.size() == kSha256Digits ? "sha256" : "sha1";
  SPOKE_CHECK(Git::of_spoke(git_directory, environment, {})
                  .run({"init", "--quiet", "--bare", "--template=", "--initial-branch=main",
                        fmt::format("--object-format={}", format)}));
  return write_file(git_directory / "info/attributes",
                    "* -text -ident !filter !eol !working-tree-encoding !diff\n");
}

std::string nul_separated(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += word + '\0';
  return text;
}

// An entry is "MODE TYPE ID\tPATH".
Result<std::vector<Submodule>> submodules_in(const Git& git, const std::string& tree) {
  constexpr std::string_view kStart = "160000 commit ";
  SPOKE_TRY(entries, git.list({"ls-tree", "-r", "-d", "-z", "--full-tree", tree}));
  std::vector<Submodule> found;
  for (const std::string& entry : entries) {
    if (!entry.starts_with(kStart)) continue;
    const auto tab = entry.find('\t');
    found.push_back({entry.substr(tab + 1), entry.substr(kStart.size(), tab - kStart.size())});
  }
  return found;
}

}  // namespace spoke::node
