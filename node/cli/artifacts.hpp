#pragma once

#include "node/cli/node_client.hpp"

namespace spoke::node {

inline constexpr const char* kAttachHelp =
    "Attach this file, or - for stdin; repeat the flag for each";

// Hands over one piece at a time, and checks the hash at the end.
Result<> download(NodeClient& node, const Artifact& artifact,
                  const std::function<Result<>(const std::string& bytes)>& take);

// The text of a message that has these files.
Result<std::string> read_request(const std::string& text, const std::vector<std::string>& files);

// For a message's `artifact_ids`.
Result<std::vector<ArtifactId>> upload(const NodeClient& node,
                                       const std::vector<std::string>& files);

}  // namespace spoke::node
