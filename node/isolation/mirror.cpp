#include "node/isolation/mirror.hpp"

#include <fmt/core.h>

#include <map>

#include "node/isolation/paths.hpp"
#include "shared/api/branch.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPackFiles = 150;  // Past this, a mirror starts afresh with one pack.
constexpr std::size_t kMaxAncestorsTried = 8;
constexpr std::size_t kKeyLength = 16;
constexpr const char* kBranch = "refs/heads/main";

std::vector<Path> latest_first(const Path& directory) {
  std::vector<Path> mirrors = entries_of(directory);
  std::ranges::sort(mirrors, std::greater(),
                    [](const Path& each) { return fs::last_write_time(each); });
  return mirrors;
}

std::optional<Path> find_ancestor(const OwnRepository& repository, const std::string& commit,
                                  const Path& directory) {
  std::vector<Path> mirrors = latest_first(directory);
  mirrors.resize(std::min(mirrors.size(), kMaxAncestorsTried));
  for (const Path& mirror : mirrors) {
    if (entries_of(mirror / "objects/pack").size() < kMaxPackFiles &&
        repository.git().run({"merge-base", "--is-ancestor", mirror.filename().string(), commit})) {
      return mirror;
    }
  }
  return std::nullopt;
}

Result<> start_from(const Path& ancestor, const Path& mirror) {
  for (const Path& file : entries_of(ancestor / "objects/pack")) {
    fs::create_hard_link(file, mirror / "objects/pack" / file.filename());
  }
  if (path_exists(ancestor / "shallow")) fs::copy_file(ancestor / "shallow", mirror / "shallow");
  return write_file(mirror / kBranch, ancestor.filename().string() + "\n");
}

// With the owner's configuration, which may be what makes their repository trusted.
Result<> fetch(const OwnRepository& from, const std::string& refspec, bool with_history,
               const Path& mirror) {
  Words arguments;
  for (const char* setting :
       {"fetch.unpackLimit=1", "core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false",
        "protocol.file.allow=always", "protocol.version=2", "fetch.writeCommitGraph=false"}) {
    arguments.insert(arguments.end(), {"-c", setting});
  }
  arguments.insert(
      arguments.end(),
      {"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head",
       with_history ? "--update-shallow" : "--depth=1", from.root.string(), refspec});
  SPOKE_CHECK(Git::of_user(mirror, from.environment, from.stop)
                  .with("GIT_DIR", mirror.string())
                  .run(arguments));
  return {};
}

Git without_prompts(const OwnRepository& repository) {
  return repository.git().with("GIT_TERMINAL_PROMPT", "0");
}

// A partial clone gets a file from its remote when something first reads it, which a fetch from it
// does not do. A diff against nothing reads them all, in one request.
Result<> complete_files(const OwnRepository& repository, const std::string& commit) {
  const Git git = without_prompts(repository);
  SPOKE_TRY(nothing, git.line({"hash-object", "-t", "tree", "--stdin"}));
  if (git.run({"diff", "--shortstat", "--no-ext-diff", "--no-textconv", nothing, commit}))
    return {};
  return fail(
      Errc::unavailable,
      "the agent's repository is a partial clone, and cannot fetch the rest of HEAD's files",
      "its owner has to make `git fetch` work there without a prompt");
}

// One whose recorded commit the owner lacks is left out, like one that is not checked out.
Result<> fetch_submodules(const OwnRepository& repository, const std::string& commit,
                          const Path& mirror) {
  SPOKE_TRY(submodules, submodules_in(repository.git(), commit));
  for (const Submodule& each : submodules) {
    const OwnRepository inner{repository.root / each.path, repository.environment, repository.stop};
    if (!path_exists(inner.root / ".git") || !inner.git().has_commit(each.commit)) continue;
    SPOKE_CHECK(fetch(inner, each.commit, false, mirror));
    SPOKE_CHECK(fetch_submodules(inner, each.commit, mirror));
  }
  return {};
}

// Git's own words are left out, since they can hold a URL with a password.
Failure cannot_fetch(const std::string& what) {
  return fail(Errc::unavailable, "the agent's repository cannot fetch " + printable_line(what),
              "its owner has to make `git fetch` work there without a prompt");
}

// Gets the commit, and those that it records for the submodules that are checked out.
Result<> fetch_from_origin(const OwnRepository& repository, const std::string& commit,
                           const std::string& refspec, const std::string& name) {
  const Git git = without_prompts(repository);
  // Of two at once, one may fail to write the ref, but still gets the commit.
  std::ignore = git.run({"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--no-prune",
                         "--no-write-fetch-head", "--no-auto-gc", "--refmap=", "origin", refspec});
  if (!git.has_commit(commit)) return cannot_fetch(name);
  SPOKE_TRY(submodules, submodules_in(git, commit));
  for (const Submodule& each : submodules) {
    const OwnRepository inner{repository.root / each.path, repository.environment, repository.stop};
    if (!path_exists(inner.root / ".git") || inner.git().has_commit(each.commit)) continue;
    SPOKE_CHECK(fetch_from_origin(inner, each.commit, each.commit, "the submodule " + each.path));
  }
  return {};
}

}  // namespace

std::optional<Path> find_repository(const Path& directory, const Path& home) {
  for (const Path& each : with_parents(directory, home)) {
    if (path_exists(each / ".git")) return each;
  }
  return std::nullopt;
}

// Its `.git` is a file that says "gitdir: MAIN/.git/worktrees/NAME".
std::optional<Path> main_worktree_of(const Path& top) {
  constexpr std::string_view kStart = "gitdir: ";
  const std::string link = read_file(top / ".git").value_or("");
  if (!link.starts_with(kStart)) return std::nullopt;
  const Path worktrees = real_path(top / trim(link.substr(kStart.size()))).parent_path();
  const Path main = worktrees.parent_path().parent_path();
  return worktrees == main / ".git/worktrees" ? std::optional(main) : std::nullopt;
}

Result<std::string> head_commit(const OwnRepository& repository) {
  SPOKE_CHECK(repository.git().run({"rev-parse", "--git-dir"}));
  if (auto commit = repository.git().line({"rev-parse", "--verify", "HEAD^{commit}"}))
    return commit;
  return fail(Errc::conflict, "the agent's repository has no commit to make a checkout from",
              "its owner has to commit first");
}

Result<std::string> published_commit(const OwnRepository& repository, const std::string& branch) {
  SPOKE_CHECK(check_branch_name("base", branch));
  auto commit =
      repository.git().line({"show-ref", "--verify", "--hash", "refs/remotes/origin/" + branch});
  if (commit) return commit;
  return fail(Errc::not_found, fmt::format("the agent's repository has no origin/{}", branch),
              "push the branch, and have the agent's owner run `git fetch`");
}

Result<std::string> fetch_published_commit(const OwnRepository& repository,
                                           const std::string& branch) {
  SPOKE_CHECK(published_commit(repository, branch));
  const std::string ref = "refs/heads/" + branch;
  const auto listed = without_prompts(repository).run({"ls-remote", "origin", ref});
  if (!listed) return cannot_fetch("origin/" + branch);
  for (const std::string& line : split(*listed, "\n")) {
    const Words fields = split(line, "\t");
    if (fields.size() != 2 || fields[1] != ref) continue;
    // The ref lets the next fetch ask only for what is new.
    SPOKE_CHECK(fetch_from_origin(
        repository, fields[0], fmt::format("+{}:refs/spoke/{}", ref, branch), "origin/" + branch));
    return fields[0];
  }
  return fail(Errc::not_found, fmt::format("origin no longer has the branch {}", branch));
}

Result<Path> mirror_of(const OwnRepository& repository, const std::string& commit,
                       const Path& mirrors) {
  const Path directory = mirrors / digest(repository.root.string()).substr(0, kKeyLength);
  Path mirror = directory / commit;
  if (!path_exists(mirror)) {
    const Path draft = directory / "draft";
    remove_tree(draft);
    // A partial clone lacks the files of its older commits.
    const bool with_history =
        !repository.git().run({"config", "--get-regexp", R"(^remote\..*\.promisor$)"});
    if (!with_history) SPOKE_CHECK(complete_files(repository, commit));
    const auto ancestor =
        with_history ? find_ancestor(repository, commit, directory) : std::nullopt;
    SPOKE_CHECK(create_repository(draft, commit, repository.environment));
    if (ancestor) SPOKE_CHECK(start_from(*ancestor, draft));
    SPOKE_CHECK(fetch(repository, fmt::format("+{}:{}", commit, kBranch), with_history, draft));
    SPOKE_CHECK(fetch_submodules(repository, commit, draft));
    SPOKE_CHECK(sync_disk(draft));
    fs::rename(draft, mirror);
  }
  fs::last_write_time(mirror, fs::file_time_type::clock::now());
  return mirror;
}

void prune_mirrors(const Path& mirrors, const std::set<Path>& in_use, Duration grace) {
  for (const Path& directory : entries_of(mirrors)) {
    const std::vector<Path> all = latest_first(directory);
    for (const Path& mirror : all) {
      const bool is_fresh = mirror == all.front() &&
                            fs::last_write_time(mirror) + grace > fs::file_time_type::clock::now();
      if (is_fresh || in_use.contains(mirror)) continue;
      // A mirror that is there by its name is taken to be whole.
      remove_tree(directory / "draft");
      if (path_exists(mirror)) fs::rename(mirror, directory / "draft");
      remove_tree(directory / "draft");
    }
  }
}

std::int64_t size_of_mirrors(const Path& mirrors) {
  std::map<Path, std::int64_t> packs;
  for (const Path& directory : entries_of(mirrors)) {
    for (const Path& mirror : entries_of(directory)) {
      for (const Path& file : entries_of(mirror / "objects/pack")) {
        std::error_code gone;
        const auto size = static_cast<std::int64_t>(fs::file_size(file, gone));
        if (!gone) packs[directory / file.filename()] = size;
      }
    }
  }
  std::int64_t bytes = 0;
  for (const auto& [name, size] : packs) bytes += size;
  return bytes;
}

}  // namespace spoke::node
