#pragma once

#include <string>

namespace spoke::hub {

// hub/web/client/src/api.ts: the types of every record, method and event.
std::string typescript_types();

}  // namespace spoke::hub
