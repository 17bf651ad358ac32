#include "node/share/metrics.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "node/share/log_reader.hpp"
#include "shared/base/codec.hpp"
#include "shared/net/fetch.hpp"

namespace spoke::node {
namespace {

constexpr Duration kAnswerLimit = std::chrono::seconds(1);

struct Rule {
  std::string hostname;
  std::optional<std::string> path;
  std::string service;
};
BOOST_DESCRIBE_STRUCT(Rule, (), (hostname, path, service))

bool covers(const Rule& rule, std::string_view host) {
  const std::string_view pattern = rule.hostname;
  return !rule.path && (pattern.empty() || pattern == host ||
                        (pattern.starts_with('*') && host.ends_with(pattern.substr(1))));
}

std::optional<std::string> get(const net::Endpoint& metrics, std::string_view path) {
  const auto reply = net::fetch(
      {.url = fmt::format("http://{}{}", to_string(metrics), path), .timeout = kAnswerLimit});
  if (!reply || reply->status != 200) return std::nullopt;
  return reply->body;
}

}  // namespace

bool is_ready(const net::Endpoint& metrics) {
  return get(metrics, "/ready").has_value();
}

std::optional<std::string> ask_route(const net::Endpoint& metrics, std::string_view host) {
  const Json::json_pointer rules("/config/ingress");
  const auto reply = parse_json(get(metrics, "/config").value_or(""));
  if (!reply || !reply->contains(rules)) return std::nullopt;
  for (const Json& each : reply->at(rules)) {
    if (const auto rule = decode<Rule>(each); rule && covers(*rule, host)) return rule->service;
  }
  return "";
}

std::optional<std::string> ask_quick_tunnel_url(const net::Endpoint& metrics) {
  const auto reply = parse_json(get(metrics, "/quicktunnel").value_or(""));
  if (!reply) return std::nullopt;
  const auto host = reply->find("hostname");
  if (host == reply->end() || !host->is_string()) return std::nullopt;
  return quick_tunnel_url(host->get<std::string>()).value_or("");
}

}  // namespace spoke::node
