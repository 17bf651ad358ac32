#pragma once

#include "node/cli/node_client.hpp"

namespace spoke::node {

void add_artifact_commands(Command& program, const Context& context);

inline constexpr const char* kAttachHelp = "Attach this file; may be given several times";

Setter each_into(std::vector<std::string>& files);

// For a message's `artifact_ids`.
Result<std::vector<ArtifactId>> upload(const NodeClient& node,
                                       const std::vector<std::string>& files);

}  // namespace spoke::node
