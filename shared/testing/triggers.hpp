#pragma once

#include <boost/algorithm/hex.hpp>

#include "shared/crypto/secret.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {

// The trigger `ci` for `builder`, unless `settings` say otherwise.
inline Json make_trigger(const Api& owner, const Json& settings) {
  Json params{{"name", "ci"}, {"agent", "builder"}, {"channel", "general"}, {"text", "look"}};
  params.update(settings);
  return owner.call("triggers.create", params);
}

inline net::Fetch from_github(const TestHub& hub, const Json& made, const std::string& id,
                              const std::string& body, const std::string& event = "issues") {
  const std::string code = hmac(made["secret"].get<std::string>(), body);
  return {.url = hub.url() + "/hooks/" + made["trigger"]["id"].get<std::string>(),
          .headers = {{"x-github-event", event},
                      {"x-github-delivery", id},
                      {"x-hub-signature-256", "sha256=" + boost::algorithm::hex_lower(code)}},
          .body = body};
}

inline int status_of(const net::Fetch& delivery) {
  return must(net::fetch(delivery)).status;
}

inline std::string run_started_by(const net::Fetch& delivery) {
  return must(parse_json(must(net::fetch(delivery)).body)).at("runId");
}

inline Json all_runs(const Api& api) {
  return api.call("runs.list", {{"limit", 200}})["runs"];
}

inline Json trigger_detail(const Api& api) {
  return api.call("triggers.get", {{"trigger", "ci"}});
}

}  // namespace spoke::testing
