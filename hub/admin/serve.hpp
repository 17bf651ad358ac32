#pragma once

#include "hub/admin/config.hpp"

namespace spoke::hub {

// Runs a hub until it is told to stop. With `json`, it prints one line when it is ready.
Result<> serve(const Config& config, bool json);

}  // namespace spoke::hub
