#pragma once

#include "node/link/hub_client.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {

struct UploadSource {
  BeginUploadParams description;
  File file;
  std::function<void(const ArtifactId&, const std::string& sha256)> on_sent;  // May be null.
};

// Sends the files to the hub, all or none.
Async<std::vector<ArtifactId>> upload(HubClient& hub, std::optional<ActingAs> as,
                                      std::vector<UploadSource> sources);

// For uploads that no message will take.
void discard_uploads(HubClient& hub, const std::optional<ActingAs>& as,
                     const std::vector<ArtifactId>& ids);

}  // namespace spoke::node
