#pragma once

#include "hub/dispatch/services.hpp"
#include "shared/net/http_server.hpp"

// Artifacts as raw bytes over HTTP. Each piece is one call of the artifact methods, made only when
// the one before it is through, so a transfer holds one piece and stops if its right to go on does.
namespace spoke::hub {

void receive_artifact(const Services& services, const Credential& credential,
                      const net::Exchange& exchange);
void send_artifact(const Services& services, const Credential& credential, const ArtifactId& id,
                   const net::Exchange& exchange);

}  // namespace spoke::hub
