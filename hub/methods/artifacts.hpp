#pragma once

#include "hub/dispatch/method.hpp"

namespace spoke::hub {

Methods artifact_methods();

// The caller's own finished uploads, for a message to take.
Result<std::vector<Artifact>> find_uploads(Call& call, const std::vector<ArtifactId>& ids);

// A run's whole text, for the message that can hold only its start.
Artifact store_answer(Tx& tx, const Run& run);

}  // namespace spoke::hub
