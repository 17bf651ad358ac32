#pragma once

#include "shared/net/http.hpp"

namespace spoke::hub {

// What a browser gets at / and /join. It says nothing of this hub: anyone can fetch it.
net::HttpResponse landing_page();

}  // namespace spoke::hub
