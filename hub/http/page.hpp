#pragma once

#include <optional>

#include "shared/net/http.hpp"

namespace spoke::hub {

// The web app's page or one of its files, if that is what the request names. They say nothing of
// this hub: anyone can fetch them.
std::optional<net::HttpResponse> web_page(const net::HttpRequest& request);

}  // namespace spoke::hub
