#include "shared/net/address.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v4.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <boost/url/parse.hpp>
#include <charconv>

#include "shared/base/text.hpp"

namespace spoke::net {
namespace {

std::uint16_t standard_port(bool secure) {
  return secure ? 443 : 80;
}

std::string bracketed(const std::string& host) {
  return host.find(':') == std::string::npos ? host : "[" + host + "]";
}

// Boost.URL's port_number() wraps past 65535.
std::optional<std::uint16_t> port_of(const boost::urls::authority_view& authority) {
  const auto digits = authority.port();
  std::uint16_t port = 0;
  const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), port);
  return read.ec == std::errc{} ? std::optional(port) : std::nullopt;
}

// An escape could put a line break into the headers that name the host.
bool has_plain_host(const boost::urls::authority_view& authority) {
  const std::string host(authority.encoded_host_address());
  return !host.empty() && host.find('%') == std::string::npos;
}

std::optional<boost::asio::ip::address> ip_of(const std::string& host) {
  boost::system::error_code error;
  const auto address = boost::asio::ip::make_address(host, error);
  return error ? std::nullopt : std::optional(address);
}

}  // namespace

Result<Endpoint> parse_endpoint(std::string_view text) {
  const auto parsed = boost::urls::parse_authority(text);
  if (!parsed || parsed->has_userinfo() || !has_plain_host(*parsed) || !port_of(*parsed)) {
    return fail(Errc::invalid_request,
                fmt::format("`{}` is not an address such as 127.0.0.1:7443 or [::1]:7443", text));
  }
  return Endpoint{parsed->host_address(), parsed->port_number()};
}

std::string to_string(const Endpoint& endpoint) {
  return fmt::format("{}:{}", bracketed(endpoint.host), endpoint.port);
}

bool is_loopback(const std::string& host) {
  const auto address = ip_of(host);
  return address ? address->is_loopback() : host == "localhost";
}

bool is_wildcard(const std::string& host) {
  const auto address = ip_of(host);
  return address && address->is_unspecified();
}

bool is_ip_address(const std::string& host) {
  return ip_of(host).has_value();
}

bool is_network(const std::string& cidr) {
  return is_in_network(cidr.substr(0, cidr.find('/')), cidr);
}

bool is_in_network(const std::string& host, const std::string& cidr) {
  namespace ip = boost::asio::ip;
  const auto address = ip_of(host);
  if (!address) return false;
  boost::system::error_code error;
  if (address->is_v4()) {
    const auto network = ip::make_network_v4(cidr, error);
    return !error &&
           ip::network_v4(address->to_v4(), network.prefix_length()).network() == network.network();
  }
  const auto network = ip::make_network_v6(cidr, error);
  return !error &&
         ip::network_v6(address->to_v6(), network.prefix_length()).network() == network.network();
}

bool is_public(const std::string& host) {
  // IANA's special ranges, Azure's platform address, and the IPv6 ranges that tunnel to IPv4.
  constexpr std::array kSpecial{
      "0.0.0.0/8",        "10.0.0.0/8",   "100.64.0.0/10",  "127.0.0.0/8",   "169.254.0.0/16",
      "172.16.0.0/12",    "192.0.0.0/24", "192.168.0.0/16", "198.18.0.0/15", "224.0.0.0/3",
      "168.63.129.16/32", "2001::/23",    "2002::/16"};
  const auto is_in = [&host](const char* network) { return is_in_network(host, network); };
  return (is_in("0.0.0.0/0") || is_in("2000::/3")) && std::ranges::none_of(kSpecial, is_in);
}

Endpoint from_same_machine(Endpoint listener) {
  if (is_wildcard(listener.host)) listener.host = listener.host == "0.0.0.0" ? "127.0.0.1" : "::1";
  return listener;
}

Result<Url> parse_url(std::string_view text) {
  using boost::urls::scheme;
  const auto parsed = boost::urls::parse_uri(trim(text));
  const auto kind = parsed ? parsed->scheme_id() : scheme::none;
  const bool secure = kind == scheme::https || kind == scheme::wss;
  if ((!secure && kind != scheme::http && kind != scheme::ws) ||
      !has_plain_host(parsed->authority()) ||
      (parsed->has_port() && port_of(parsed->authority()).value_or(0) == 0)) {
    return fail(Errc::invalid_request, "this is not a URL such as https://hub.example.com:7443");
  }
  std::string path(parsed->encoded_path());
  while (path.ends_with('/')) path.pop_back();
  return Url{.secure = secure,
             .endpoint = {lower_ascii(parsed->host_address()),
                          parsed->has_port() ? parsed->port_number() : standard_port(secure)},
             .path = path,
             .user_info = parsed->userinfo()};
}

Result<Url> parse_exact_url(std::string_view text) {
  SPOKE_TRY(url, parse_url(text));
  url.path = boost::urls::parse_uri(trim(text))->encoded_target();
  if (!url.path.starts_with('/')) url.path.insert(0, "/");
  return url;
}

std::string authority(const Url& url) {
  return url.endpoint.port == standard_port(url.secure) ? bracketed(url.endpoint.host)
                                                        : to_string(url.endpoint);
}

std::string to_string(const Url& url) {
  return fmt::format("{}://{}{}", url.secure ? "https" : "http", authority(url), url.path);
}

std::optional<Target> parse_target(std::string_view text) {
  const auto parsed = boost::urls::parse_origin_form(text);
  if (!parsed) return std::nullopt;
  Target target;
  for (const auto& segment : parsed->segments()) target.segments.push_back(segment);
  for (const auto& param : parsed->params()) target.query.emplace(param.key, param.value);
  return target;
}

std::optional<std::string> form_field(std::string form, const std::string& name) {
  boost::replace_all(form, "+", "%20");
  auto target = parse_target("/?" + form);
  if (!target || !target->query.contains(name)) return std::nullopt;
  return std::move(target->query[name]);
}

}  // namespace spoke::net
