#pragma once

#include <functional>
#include <optional>
#include <string>

#include "shared/base/time.hpp"
#include "shared/net/http.hpp"
#include "shared/net/tls.hpp"

namespace spoke::net {

struct Fetch {
  std::string url;
  Headers headers;
  std::optional<std::string> body;  // A POST if present.
  Pins pins;
  Duration timeout = std::chrono::seconds(15);
  std::function<bool()> give_up;           // Optional; asked at least once a second.
  std::optional<std::string> unix_socket;  // Connects here, whatever host the URL names.
  bool pins_only = false;                  // No authority's signature will do in place of a pin.
  bool any_certificate = false;            // Only for a server on this machine.
  std::function<void()> on_connected;      // Optional. Until it is called, nothing has been sent.

  // Optional. Gets the body as it arrives, in place of the result, and returns false to stop.
  // It must not throw. For a body without end, set `timeout` to zero.
  std::function<bool(std::string_view)> on_body;
};

struct Fetched : HttpResponse {
  bool pinned = false;  // The server proved that it holds one of the pinned keys.
};

// One blocking HTTP request, with the same trust and proxy rules as a WebSocket. No redirects.
Result<Fetched> fetch(const Fetch& request);

}  // namespace spoke::net
