#include "node/providers/opencode/opencode_server.hpp"

#include <fmt/core.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <nlohmann/json.hpp>

#include "node/providers/common/json_view.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/net/fetch.hpp"

namespace spoke::node {

Result<OpenCodeServer> OpenCodeServer::choose() try {
  boost::asio::io_context context;
  const boost::asio::ip::tcp::acceptor probe(context, {boost::asio::ip::address_v4::loopback(), 0});
  return OpenCodeServer{probe.local_endpoint().port(), new_secret("opencode")};
} catch (const boost::system::system_error& error) {
  return fail(Errc::unavailable, fmt::format("there is no port for OpenCode: {}", error.what()));
}

std::optional<OpenCodeServer::Retry> OpenCodeServer::next_retry() const {
  const auto answer =
      net::fetch({.url = fmt::format("http://127.0.0.1:{}/session/status", port),
                  .headers = {{"Authorization", "Basic " + to_base64("opencode:" + password)}},
                  .timeout = std::chrono::seconds(1)});
  const Json sessions = parse_json(answer ? answer->body : "").value_or(Json());
  for (const auto& [id, status] : JsonView(sessions).fields()) {
    if (status["type"] != "retry") continue;
    return Retry{TimePoint(Duration(status["next"].integer().value_or(0))),
                 status["message"].text()};
  }
  return std::nullopt;
}

}  // namespace spoke::node
