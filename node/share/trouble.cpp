#include "node/share/trouble.hpp"

namespace spoke::node {

Error explain(Trouble trouble) {
  switch (trouble) {
    case Trouble::rate_limited:
      return {Errc::rate_limited, "rate limited: Cloudflare is refusing new quick tunnels for now",
              "wait a few minutes, or use a named tunnel"};
    case Trouble::service_error:
      return {Errc::unavailable, "Cloudflare's quick tunnel service answered with an error",
              "try again later; https://www.cloudflarestatus.com lists outages"};
    case Trouble::service_declined:
      return {Errc::unavailable, "Cloudflare declined to make a quick tunnel, and gave no reason",
              "try again later, or use a named tunnel"};
    case Trouble::service_unreachable:
      return {Errc::unavailable, "cloudflared cannot reach Cloudflare's quick tunnel service",
              "check DNS and outbound port 443; cloudflared uses no proxy for this request"};
    case Trouble::metrics_port_taken:
      return {Errc::unavailable, "cloudflared cannot open its metrics port",
              "check that programs may listen on 127.0.0.1"};
    case Trouble::bad_certificates:
      return {Errc::invalid_request, "cloudflared cannot load its certificate authorities",
              "check SSL_CERT_FILE and SSL_CERT_DIR, or reinstall the system's certificates"};
    case Trouble::bad_config:
      return {Errc::invalid_request, "cloudflared cannot read the config file that Spoke gave it",
              "use a cloudflared that is not confined to a sandbox or run as another user"};
    case Trouble::unknown_flag:
      return {Errc::invalid_request, "this cloudflared does not know an option that Spoke needs",
              "update cloudflared"};
    case Trouble::token_malformed:
      return {Errc::invalid_request, "the token file does not hold a tunnel token",
              "copy the token, and nothing else, from the tunnel's page in Cloudflare's dashboard"};
    case Trouble::token_refused:
      return {Errc::unauthorized, "Cloudflare refused the tunnel's token",
              "check in Cloudflare's dashboard that the tunnel exists, and copy its token again"};
    case Trouble::edge_unreachable:
      return {Errc::unavailable, "cloudflared could not connect to Cloudflare's edge in time",
              "allow outbound TCP port 7844, or try another network"};
    case Trouble::registration_dropped:
      return {Errc::unavailable, "Cloudflare's edge dropped the tunnel as it was registering",
              "check a named tunnel's token, and that nothing filters outbound port 7844"};
    case Trouble::tunnel_forgotten:
      return {Errc::unavailable, "Cloudflare does not accept this quick tunnel",
              "a new one will have a new URL; a named tunnel keeps its own"};
    case Trouble::route_unreadable:
      return {Errc::unavailable,
              "cloudflared does not say where the tunnel leads, so it was closed",
              "update cloudflared: its metrics server has to answer at /config"};
    case Trouble::no_address:
      return {Errc::unavailable, "cloudflared got no public URL in time",
              "allow outbound TCP ports 443 and 7844, or wait longer"};
    case Trouble::connection_lost:
      return {Errc::unavailable, "the tunnel has lost its connection to Cloudflare",
              "check the network, and outbound TCP port 7844"};
    case Trouble::exited:
      break;
  }
  return {Errc::unavailable, "cloudflared ended unasked",
          "update cloudflared, or run `cloudflared tunnel --hello-world` to see why"};
}

}  // namespace spoke::node
