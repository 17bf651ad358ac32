#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/api/limits.hpp"
#include "shared/api/records.hpp"
#include "shared/base/error.hpp"

namespace spoke {

struct SendParams {
  std::string channel;
  std::string text;
  std::optional<ThreadId> thread_id;
  std::optional<std::string> idempotency_key;
  std::vector<ArtifactId> artifact_ids;
};
BOOST_DESCRIBE_STRUCT(SendParams, (), (channel, text, thread_id, idempotency_key, artifact_ids))

// A node checks this too, so that it never queues what its hub will refuse.
Result<> check_message_text(std::string_view text, const InputLimits& limits);

// Why a DM to this agent started no run.
Failure nobody_was_woken(const Agent& agent);

}  // namespace spoke
