#pragma once

#include "node/isolation/temporary_index.hpp"

// Merges a thread's latest change into a person's files. Each change holds all of the agent's work
// until then, and the person may have taken earlier ones, edited them, or thrown them away. So each
// file is merged from the version that it grew out of: the base's, or an earlier change's.
namespace spoke::node {

struct ThreadChange {
  Edits edits;
  bool was_applied = false;  // By Spoke, in this repository.
};

struct Merged {
  std::string tree;
  bool only_new = false;  // The person's own version of an earlier change's lines stays.
};

// `changes` has the latest first.
Result<Merged> merge_change(const TemporaryIndex& index, const std::string& tree,
                            const std::vector<ThreadChange>& changes);

}  // namespace spoke::node
