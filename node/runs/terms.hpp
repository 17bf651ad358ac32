#pragma once

#include "node/runs/admission.hpp"
#include "node/runs/run_services.hpp"

namespace spoke::node {

// What the owner's policy and signed approvals allow a run, going by its signatures.
struct Terms {
  Verified verified;  // Its run has the approval, if one counts.
  Admission admission;

  // Why it gets less than the hub's word would give it, with the fix.
  std::optional<std::string> unverified;

  // For the owner to read, if its level is `ask`. Only an approval that has shown it counts.
  std::optional<std::string> warning;
};

// Also records an approval that holds for the rest of the thread.
Terms terms_for(RunServices& services, const LocalAgent& agent, const Run& run,
                const Evidence& evidence);

}  // namespace spoke::node
