#pragma once

#include <optional>
#include <string>

#include "shared/base/shapes.hpp"
#include "shared/os/files.hpp"

namespace spoke::node {

// Where one agent's work in one thread is on disk. A run can write only to `work`, `home` and
// `temporary`. All of `cache` can be made again from the rest.
struct ThreadFiles {
  Path root;

  Path record() const { return root / "record.json"; }
  Path git() const { return root / "git"; }  // The node's own repository, with the saved work.
  Path patch() const { return root / "change.patch"; }  // Until the hub has it.
  Path cache() const { return root / "cache"; }
  Path work() const { return cache() / "work"; }
  Path home() const { return cache() / "home"; }
  Path temporary() const { return cache() / "tmp"; }
  Path index() const { return cache() / "index"; }
  Path ready() const { return cache() / "ready"; }        // Written once the checkout is whole.
  Path scratch() const { return cache() / "run"; }        // The node's files for the current run.
  Path attachments() const { return cache() / "files"; }  // Emptied after each run.
  Path shells() const { return cache() / "shells"; }      // They lead to the current run's.
  Path copy_id() const { return cache() / "id"; }         // New whenever the cache is made again.
};

// The ids in it are git's.
struct ThreadRecord {
  std::string mirror;
  std::string base;                  // The owner's HEAD when the thread began.
  std::string subfolder;             // The agent's, from the top of the repository.
  std::string before_setup;          // A tree: `base`, its submodules and any uncommitted files.
  std::optional<std::string> start;  // A commit: that after `--setup`. Changes count from here.
  std::optional<std::string> saved;  // A tree: the checkout after its last run.
  std::optional<std::string>
      inherited;  // A tree: `base` with the changes of others that it began with.
};
BOOST_DESCRIBE_STRUCT(ThreadRecord, (),
                      (mirror, base, subfolder, before_setup, start, saved, inherited))

// Nothing until the thread has a checkout.
Result<std::optional<ThreadRecord>> read_record(const ThreadFiles& files);
Result<> write_record(const ThreadFiles& files, const ThreadRecord& record);

}  // namespace spoke::node
