#pragma once

#include <functional>

#include "shared/net/event_loop.hpp"
#include "shared/net/http.hpp"

// ntfy relays short messages to whoever knows a topic's name: https://docs.ntfy.sh/publish/
namespace spoke::net {

// From a setting, which is a URL or "none". Empty for "none", and for an empty setting.
Result<std::string> parse_ntfy_server(const std::string& setting);

// `done` is called once, later, and within a fixed deadline.
void publish_to_ntfy(EventLoop& loop, const std::string& topic_url, const Headers& headers,
                     const std::string& text, const std::function<void(const Result<>&)>& done);

}  // namespace spoke::net
