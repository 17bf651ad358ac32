#pragma once

#include "node/isolation/applied_log.hpp"
#include "node/isolation/temporary_index.hpp"

namespace spoke::node {

// A tree that stands in for the commit that a thread's patches were made on. It has only the files
// that they change. Each is the very version that a patch names, if the repository has that. Any
// other is the person's own from `tree`, without the agent's edits. `patches` has the latest first.
Result<std::string> stand_in_for_base(const TemporaryIndex& index, const std::string& tree,
                                      const std::vector<ThreadPatch>& patches);

}  // namespace spoke::node
