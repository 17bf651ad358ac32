#pragma once

#include <boost/describe/enum.hpp>

// What a test and the stand-in cloudflared tell each other. They use files beside the link by which
// it is started, because Spoke lets almost no variable through.
namespace spoke::testing {

// What one launch does.
BOOST_DEFINE_ENUM_CLASS(Scenario, healthy,
                        noisy,     // Logs 10 MB, with a 1 MB line, before it connects.
                        trickles,  // Logs a byte at a time.
                        stubborn,  // Healthy, but ignores SIGTERM.
                        rate_limited, service_html, service_declines, service_unreachable,
                        service_silent, metrics_port_taken, edge_unreachable, token_refused,
                        hides_route,  // Connects, but has no /config.
                        too_old,      // Does not know --management-diagnostics.
                        exits_quietly)

inline constexpr const char* kScenarioFile = "scenarios";  // One a launch; the last repeats.
inline constexpr const char* kLaunchesFile = "launches";   // One JSON object a line.
inline constexpr const char* kPortFile = "proxy-port";
inline constexpr const char* kKeyFile = "key.pem";
inline constexpr const char* kCertificateFile = "certificate.pem";
inline constexpr const char* kRouteFile = "route";            // A named tunnel's origin.
inline constexpr const char* kCutFile = "cut-";               // With a pid: it has lost the edge.
inline constexpr const char* kAnswersFile = "ready-answers";  // One status a line.

inline constexpr const char* kNamedTunnelHost = "hub.example.test";

// The base64 of {"a":"account","t":"tunnel","s":"secret"}.
inline constexpr const char* kTunnelToken =
    "eyJhIjoiYWNjb3VudCIsInQiOiJ0dW5uZWwiLCJzIjoic2VjcmV0In0=";

}  // namespace spoke::testing
