#pragma once

namespace spoke {

// The name under which `threads.handOver` copies a change into another DM.
inline constexpr const char* kHandedOverPatch = "handed-over.patch";

}  // namespace spoke
