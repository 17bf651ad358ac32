#pragma once

#include <openssl/types.h>

#include <memory>
#include <string>
#include <vector>

#include "shared/base/error.hpp"

namespace spoke::net {

using TlsContext = std::shared_ptr<SSL_CTX>;

// Both are PEM; `certificates` is the server's own, then any intermediates.
Result<TlsContext> server_tls(const std::string& certificates, const std::string& private_key);
std::string tls_fingerprint(const TlsContext& server);

// A client trusts a key with one of these fingerprints, or else a certificate for the host from an
// authority that the system (or SSL_CERT_FILE) trusts. There is no way to trust everything.
using Pins = std::vector<std::string>;
TlsContext client_tls(const std::string& host, const Pins& pins);

// What both kinds of client say when neither holds.
Failure untrusted_certificate(const std::string& authority);

}  // namespace spoke::net
