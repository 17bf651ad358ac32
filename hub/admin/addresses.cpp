#include "hub/admin/addresses.hpp"

#include "shared/os/system.hpp"

namespace spoke::hub {

Result<std::string> clean_public_url(const std::string& text) {
  if (text.empty()) return text;
  const auto url = net::parse_url(text);
  if (url && !url->path.empty()) {
    return fail(Errc::invalid_request, "public-url must have no path",
                "a hub needs a host name or a port of its own");
  }
  if (url && (url->secure || net::is_loopback(url->endpoint.host))) return to_string(*url);
  return fail(Errc::invalid_request,
              "public-url must be an https URL such as https://hub.example.com",
              "nodes refuse plain http, except on their own machine");
}

OwnAddresses as_urls(const Addresses& addresses) {
  std::vector<std::string> urls;
  if (!addresses.public_url.empty()) urls.push_back(addresses.public_url);
  if (net::is_wildcard(addresses.tls.host)) {
    for (auto& host : network_addresses()) {
      urls.push_back(to_string(net::Url{true, {std::move(host), addresses.tls.port}}));
    }
  }
  urls.push_back(to_string(net::Url{true, net::from_same_machine(addresses.tls)}));
  urls.push_back(to_string(net::Url{false, net::from_same_machine(addresses.http)}));
  return {.all = urls, .url = urls.front(), .http_url = urls.back()};
}

}  // namespace spoke::hub
