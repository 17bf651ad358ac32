#include "node/isolation/hosts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

bool is_made_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos;
}

bool is_host(std::string_view text) {
  return is_made_of(text, "abcdefghijklmnopqrstuvwxyz0123456789.-_") ||
         (std::ranges::count(text, ':') > 1 && is_made_of(text, "0123456789abcdef:."));
}

}  // namespace

Result<std::string> parse_host_pattern(std::string_view text) {
  std::string pattern = lower_ascii(trim(text));
  if (is_host(pattern.starts_with("*.") ? pattern.substr(2) : pattern)) return pattern;
  return fail(Errc::invalid_request, fmt::format("`{}` is not a host", printable_line(text)),
              "write example.com or *.example.com, without a scheme, a port or a path");
}

bool is_allowed_host(const std::vector<std::string>& patterns, std::string_view host) {
  const std::string name = lower_ascii(host);
  return is_host(name) && std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return pattern.starts_with("*.") ? name.ends_with(pattern.substr(1)) : name == pattern;
         });
}

Result<ProxyRequest> parse_proxy_request(std::string_view head) {
  constexpr std::string_view kScheme = "http://";
  const std::vector<std::string> lines = split(head, "\r\n");
  const std::vector<std::string> words = split(lines.empty() ? "" : lines.front(), " ");
  if (words.size() == 3 && words[0] == "CONNECT") {
    SPOKE_TRY(target, net::parse_endpoint(words[1]));
    return ProxyRequest{.target = target, .is_tunnel = true};
  }
  if (words.size() != 3 || !words[1].starts_with(kScheme)) {
    return fail(Errc::invalid_request, "this is not a request for a proxy");
  }
  const auto path = std::min(words[1].find('/', kScheme.size()), words[1].size());
  SPOKE_TRY(url, net::parse_url(words[1].substr(0, path)));
  // The connection leads to one host, so it must not be kept for a request to another.
  std::string forward = fmt::format("{} {} {}\r\nConnection: close\r\n", words[0],
                                    path < words[1].size() ? words[1].substr(path) : "/", words[2]);
  for (const std::string& line : std::vector(lines.begin() + 1, lines.end())) {
    const std::string lower = lower_ascii(line);
    if (!lower.starts_with("connection:") && !lower.starts_with("proxy-")) forward += line + "\r\n";
  }
  return ProxyRequest{.target = url.endpoint, .forward = forward + "\r\n"};
}

}  // namespace spoke::node
