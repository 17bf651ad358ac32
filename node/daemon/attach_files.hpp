#pragma once

#include "node/daemon/local_caller.hpp"

namespace spoke::node {

// "local.upload": sends the files that `attach` names to the hub, all or none, and gives their
// `artifactIds`. The node opens them itself, and for an agent only inside that agent's directory.
Async<AttachedFiles> upload_files(LocalCaller caller, AttachFilesParams params);

}  // namespace spoke::node
