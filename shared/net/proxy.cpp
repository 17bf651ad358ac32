#include "shared/net/proxy.hpp"

#include <algorithm>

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
