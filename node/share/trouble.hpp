#pragma once

#include "shared/base/error.hpp"

namespace spoke::node {

// Why a tunnel is not working.
enum class Trouble {
  rate_limited,
  service_error,
  service_declined,
  service_unreachable,
  metrics_port_taken,
  bad_certificates,
  bad_config,
  unknown_flag,
  token_malformed,
  token_refused,
  edge_unreachable,
  registration_dropped,
  tunnel_forgotten,
  route_unreadable,
  no_address,
  connection_lost,
  exited,
};

// Fixed words only: cloudflared's log can hold request URLs and tokens, so none of it is quoted.
Error explain(Trouble trouble);

}  // namespace spoke::node
