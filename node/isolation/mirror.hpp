#pragma once

#include <set>

#include "node/isolation/git.hpp"

// A mirror is a bare repository with all that one commit of the owner's reaches, and nothing else.
// It never changes once made, so no thread can see a branch that the owner visited for another.
// Mirrors of one line of history share their pack files by hard links.
namespace spoke::node {

// The owner's repository, and how to run git for them.
struct OwnRepository {
  Path root;
  Environment environment;
  std::stop_token stop;

  Git git() const { return Git::of_user(root, environment, stop); }
};

// The top of the work tree that holds the directory. Nothing if there is none, or if that would be
// the home directory or above it: a repository of dotfiles is no project.
std::optional<Path> find_repository(const Path& directory, const Path& home);

// Nothing unless `git worktree add` made the work tree at `top`.
std::optional<Path> main_worktree_of(const Path& top);

Result<std::string> head_commit(const OwnRepository& repository);

// The tip of a branch at the remote `origin`, as of the owner's last fetch or push. A branch that
// only the owner has is not found.
Result<std::string> published_commit(const OwnRepository& repository, const std::string& branch);

// The tip of such a branch now, which it fetches into refs/spoke/ of the owner's repository. Moving
// their origin/BRANCH would defeat `git push --force-with-lease`.
Result<std::string> fetch_published_commit(const OwnRepository& repository,
                                           const std::string& branch);

// Finds or makes the commit's mirror under `mirrors`. It includes the recorded commit of each
// submodule that the owner has checked out.
Result<Path> mirror_of(const OwnRepository& repository, const std::string& commit,
                       const Path& mirrors);

// Removes every mirror but those named, and those used within `grace` that are their
// repository's latest.
void prune_mirrors(const Path& mirrors, const std::set<Path>& in_use, Duration grace);

// Each shared file counts once.
std::int64_t size_of_mirrors(const Path& mirrors);

}  // namespace spoke::node
