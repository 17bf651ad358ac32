#include "shared/net/pinned_certificate.hpp"

#include <openssl/ssl.h>

namespace spoke::net {
namespace {

// Each name follows its length.
constexpr std::string_view kNames = "\010http/1.1\014spoke-pinned";

int choose_certificate(SSL* ssl, int* /*alert*/, void* pinned) {
  const unsigned char* names = nullptr;
  std::size_t size = 0;
  const bool has_names =
      SSL_client_hello_get0_ext(ssl, TLSEXT_TYPE_application_layer_protocol_negotiation, &names,
                                &size) == 1;
  if (has_names && std::string_view(reinterpret_cast<const char*>(names), size).ends_with(kNames)) {
    SSL_set_SSL_CTX(ssl, static_cast<SSL_CTX*>(pinned));
  }
  return SSL_CLIENT_HELLO_SUCCESS;
}

}  // namespace

void ask_for_pinned_certificate(const TlsContext& client) {
  SSL_CTX_set_alpn_protos(client.get(), reinterpret_cast<const unsigned char*>(kNames.data()),
                          static_cast<unsigned>(kNames.size()));
}

TlsContext with_pinned_certificate(const TlsContext& server, const TlsContext& pinned) {
  SSL_CTX_set_client_hello_cb(server.get(), choose_certificate, pinned.get());
  return {std::make_shared<std::pair<TlsContext, TlsContext>>(server, pinned), server.get()};
}

}  // namespace spoke::net
