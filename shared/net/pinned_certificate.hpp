#pragma once

#include "shared/net/tls.hpp"

// A server may have two certificates: one from an authority, whose key changes, and one whose key
// clients have pinned. Such a client says so in its hello, as an ALPN name that others ignore.
namespace spoke::net {

void ask_for_pinned_certificate(const TlsContext& client);

// `server`, except that a client which asks gets the certificate of `pinned`.
TlsContext with_pinned_certificate(const TlsContext& server, const TlsContext& pinned);

}  // namespace spoke::net
