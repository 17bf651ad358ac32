#pragma once

#include <functional>

#include "node/isolation/mirror.hpp"
#include "node/isolation/thread_files.hpp"
#include "shared/api/records.hpp"

namespace spoke::node {

// One thread's copy of the owner's project. Calls block.
//
// Everything in the work tree is a run's to write, its `.git` included. So the node never uses that
// `.git`: it has a repository and an index of its own outside, and makes the run's anew each time.
class Checkout {
 public:
  // Records the commit as the thread's base, with the owner's uncommitted, unignored files if
  // `with_uncommitted`. `directory` is the agent's.
  static Result<> begin(const ThreadFiles& files, const OwnRepository& repository,
                        const std::string& base, const Path& directory, bool with_uncommitted,
                        const Path& mirrors);

  Checkout(ThreadFiles files, ThreadRecord record, Environment environment, std::stop_token stop);

  // Readies the work tree for a run. If it has to be made, `setup` is called before any of the
  // thread's work is in it. A thread's first run also gets `patches` applied, if they all fit.
  Result<> open(const std::function<Result<>()>& setup, const std::vector<Path>& patches);
  bool has_earlier_work() const { return record_.inherited.has_value(); }

  struct Saved {
    std::optional<Change> change;  // It has no artifact yet.
    Words left_out;                // Files that git refuses, such as `git~1`.
  };

  // Saves the work tree, and writes all of the thread's work to `files.patch()`.
  Result<Saved> save();

  // The project's committed instructions for agents, as they were when the thread began.
  Result<std::string> instructions() const;

  // What the run's `.git` borrows its objects from.
  std::vector<Path> object_directories() const;

  Path start_directory() const;

 private:
  Git git() const;
  Result<> build(const std::function<Result<>()>& setup, const std::vector<Path>& patches);
  Result<std::string> with_patches(const std::string& tree, const std::vector<Path>& patches) const;
  Result<std::string> snapshot(const std::string& since) const;
  Result<Words> untracked_files() const;
  Result<std::pair<std::string, std::string>> trees_to_compare(const std::string& now) const;
  Result<std::string> commit_on_base(const std::string& tree) const;
  Result<> renew_git_directory(const std::string& head) const;

  ThreadFiles files_;
  ThreadRecord record_;
  Environment environment_;
  std::stop_token stop_;
};

}  // namespace spoke::node
