#pragma once

#include "node/link/hub_client.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {

struct UploadSource {
  BeginUploadParams description;
  File file;
};

using OnUploaded = std::function<void(Result<std::vector<ArtifactId>>)>;

// Sends the files to the hub, all or none.
void upload(HubClient& hub, const std::optional<ActingAs>& as, std::vector<UploadSource> sources,
            OnUploaded done);

// For uploads that nothing will take.
void discard_uploads(HubClient& hub, const std::optional<ActingAs>& as,
                     const std::vector<ArtifactId>& ids);

}  // namespace spoke::node
