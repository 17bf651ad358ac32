#include "node/providers/opencode/opencode_server.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "node/providers/common/json_view.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/fetch.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::node {

// Listens for a moment, only to be given a free port.
Result<OpenCodeServer> OpenCodeServer::choose() {
  net::EventLoop loop;
  SPOKE_TRY(probe, net::HttpServer::listen(loop, {"127.0.0.1", 0}, nullptr, nullptr));
  return OpenCodeServer{probe->endpoint().port, new_secret("opencode")};
}

Json OpenCodeServer::request(const std::string& path,
                             const std::optional<std::string>& body) const {
  const auto answer =
      net::fetch({.url = fmt::format("http://127.0.0.1:{}{}", port, path),
                  .headers = {{"Authorization", "Basic " + to_base64("opencode:" + password)},
                              {"Content-Type", "application/json"}},
                  .body = body,
                  .timeout = std::chrono::seconds(1)});
  return parse_json(answer ? answer->body : "").value_or(Json());
}

std::optional<OpenCodeServer::Retry> OpenCodeServer::next_retry() const {
  const Json sessions = request("/session/status");
  for (const auto& [id, status] : JsonView(sessions).fields()) {
    if (status["type"] != "retry") continue;
    return Retry{TimePoint(Duration(status["next"].integer().value_or(0))),
                 status["message"].text()};
  }
  return std::nullopt;
}

}  // namespace spoke::node
