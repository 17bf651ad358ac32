#pragma once

#include "node/isolation/git.hpp"

// Puts a change into a person's own repository. It is worked out in a temporary index first, so it
// goes in whole or not at all.
namespace spoke::node {

struct Patches {
  std::string latest;
  std::string base;  // A commit, which this repository may lack.

  // The thread's earlier changes, the latest first. Each holds all the work up to then.
  std::vector<std::string> earlier;
};

struct Applied {
  std::vector<std::string> files;  // Those that it touched. None if it was there already.
  std::optional<std::string> branch;
  bool on_base = false;  // The branch starts at the change's base, as it did not fit HEAD.
  std::vector<std::string> autorun;
  bool only_new = false;  // The person's own version of an earlier change's lines stays.
};
BOOST_DESCRIBE_STRUCT(Applied, (), (files, branch, on_base, autorun, only_new))

// Changes the files of the work tree that holds `directory`, and neither its index nor its HEAD.
Result<Applied> apply_to_work_tree(const Path& directory, const Environment& environment,
                                   const Patches& patches);

struct NewBranch {
  std::string name;
  std::string author;
  std::string message;
};

// Makes a branch with one new commit, and changes nothing else.
Result<Applied> apply_to_branch(const Path& directory, const Environment& environment,
                                const Patches& patches, const NewBranch& branch);

}  // namespace spoke::node
