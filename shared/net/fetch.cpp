#include "shared/net/fetch.hpp"

#include <curl/curl.h>
#include <fmt/core.h>

#include "shared/api/limits.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/openssl.hpp"
#include "shared/net/curl_pins.hpp"
#include "shared/net/http_client.hpp"
#include "shared/net/proxy.hpp"

namespace spoke::net {
namespace {

using Easy = Owned<CURL, curl_easy_cleanup>;

std::size_t on_body(const char* data, std::size_t /*one*/, std::size_t size, std::string* body) {
  body->append(data, size);
  return std::ssize(*body) > kMaxReplyBytes ? 0 : size;
}

std::size_t on_piece(const char* data, std::size_t /*one*/, std::size_t size,
                     const Fetch* request) {
  return request->on_body({data, size}) ? size : 0;
}

// Not curl_easy_nextheader, which Ubuntu 22.04's libcurl lacks. A status line begins another head:
// a proxy's comes first.
std::size_t on_header(const char* data, std::size_t /*one*/, std::size_t size, Headers* headers) {
  const std::string_view line(data, size);
  if (line.starts_with("HTTP/")) {
    headers->clear();
  } else if (const auto colon = line.find(':'); colon != std::string_view::npos) {
    (*headers)[lower_ascii(line.substr(0, colon))] = trim(line.substr(colon + 1));
  }
  return size;
}

int on_progress(const Fetch* request, curl_off_t /*unused*/, curl_off_t /*unused*/,
                curl_off_t /*unused*/, curl_off_t /*unused*/) {
  return request->give_up && request->give_up() ? 1 : 0;
}

int on_connected(const Fetch* request, char* /*unused*/, char* /*unused*/, int /*unused*/,
                 int /*unused*/) {
  if (request->on_connected) request->on_connected();
  return CURL_PREREQFUNC_OK;
}

// curl checks a pin after the handshake and before it sends the request.
void trust(CURL* curl, const Pins& pins) {
  const std::string list = curl_pins(pins);
  curl_easy_setopt(curl, CURLOPT_PINNEDPUBLICKEY, pins.empty() ? nullptr : list.c_str());
  curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, pins.empty() ? 1L : 0L);
  curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, pins.empty() ? 2L : 0L);
  // On Windows, curl would refuse an authority that publishes no list of revoked certificates.
  curl_easy_setopt(curl, CURLOPT_SSL_OPTIONS, static_cast<long>(CURLSSLOPT_REVOKE_BEST_EFFORT));
  if (const auto file = environment_variable("SSL_CERT_FILE")) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, file->c_str());
  }
}

// These are what a port that speaks the other scheme looks like.
std::optional<std::string> hint_for(CURLcode code, const Url& url) {
  if (code == CURLE_SSL_CONNECT_ERROR) return "check that the port serves https";
  const bool hung_up = code == CURLE_GOT_NOTHING || code == CURLE_RECV_ERROR;
  if (hung_up && !url.secure) return "if the port serves TLS, use https";
  return std::nullopt;
}

}  // namespace

Result<Fetched> fetch(const Fetch& request) {
  SPOKE_TRY(url, parse_url(request.url));
  SPOKE_TRY(proxy, proxy_for(url, current_environment()));
  Owned<curl_slist, curl_slist_free_all> headers(curl_slist_append(nullptr, "Expect:"));
  for (const auto& [name, value] : request.headers) {
    curl_slist_append(headers.get(), fmt::format("{}: {}", name, value).c_str());
  }

  Fetched response;
  const Easy easy(curl_easy_init());
  CURL* const curl = easy.get();
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, proxy ? to_string(proxy->endpoint).c_str() : "");
  curl_easy_setopt(curl, CURLOPT_NOPROXY, "");
  if (request.unix_socket) {
    curl_easy_setopt(curl, CURLOPT_UNIX_SOCKET_PATH, request.unix_socket->c_str());
  }
  if (proxy && !proxy->user_info.empty()) {
    curl_easy_setopt(curl, CURLOPT_PROXYUSERPWD, proxy->user_info.c_str());
  }
  curl_easy_setopt(curl, CURLOPT_USERAGENT, user_agent().c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  if (request.body) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(request.body->size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body->data());
  }
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &response.headers);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  if (request.on_body) {
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_piece);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &request);
  }
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &request);
  curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, on_connected);
  curl_easy_setopt(curl, CURLOPT_PREREQDATA, &request);

  response.pinned = url.secure && !request.pins.empty();
  trust(curl, request.pins);
  if (request.any_certificate) {
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(curl, CURLOPT_SSL_VERIFYHOST, 0L);
  }
  CURLcode code = curl_easy_perform(curl);
  if (code == CURLE_SSL_PINNEDPUBKEYNOTMATCH && !request.pins_only) {
    response.pinned = false;
    trust(curl, {});
    code = curl_easy_perform(curl);
  }
  if (code == CURLE_PEER_FAILED_VERIFICATION) return untrusted_certificate(authority(url));
  if (code != CURLE_OK) {
    return fail({.code = Errc::unavailable,
                 .message = fmt::format("cannot reach {}{}: {}", authority(url),
                                        proxy ? " through the proxy " + authority(*proxy) : "",
                                        curl_easy_strerror(code)),
                 .hint = hint_for(code, url)});
  }
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<int>(status);
  return response;
}

}  // namespace spoke::net
