#include "shared/net/proxy.hpp"

#include <algorithm>
#include <boost/asio/ip/network_v4.hpp>

#include "shared/base/text.hpp"

namespace spoke::net {
namespace {

std::string either_case(const Environment& environment, const std::string& name) {
  for (const auto& spelling : {name, lower_ascii(name)}) {
    const auto found = environment.find(spelling);
    if (found != environment.end() && !found->second.empty()) return found->second;
  }
  return "";
}

bool is_in_network(const std::string& host, const std::string& cidr) {
  namespace ip = boost::asio::ip;
  boost::system::error_code error;
  const auto network = ip::make_network_v4(cidr, error);
  if (error) return false;
  const auto address = ip::make_address_v4(host, error);
  return !error && ip::network_v4(address, network.prefix_length()).network() == network.network();
}

bool exempts(const std::string& entry, const Endpoint& endpoint) {
  const std::string domain(trim(entry, "*.[]"));
  return entry == "*" || entry == to_string(endpoint) || domain == endpoint.host ||
         endpoint.host.ends_with("." + domain) || is_in_network(endpoint.host, entry);
}

}  // namespace

Result<std::optional<Url>> proxy_for(const Url& url, const Environment& environment) {
  const std::string setting = either_case(environment, "HTTPS_PROXY");
  const auto exempt = split(lower_ascii(either_case(environment, "NO_PROXY")), ", ");
  if (setting.empty() || !url.secure || is_loopback(url.endpoint.host) ||
      std::ranges::any_of(exempt,
                          [&](const auto& entry) { return exempts(entry, url.endpoint); })) {
    return std::nullopt;
  }
  const auto proxy =
      parse_url(setting.find("://") == std::string::npos ? "http://" + setting : setting);
  if (!proxy || proxy->secure) {
    return fail(Errc::invalid_request,
                "HTTPS_PROXY is not a URL such as http://proxy.example:3128");
  }
  return *proxy;
}

}  // namespace spoke::net
