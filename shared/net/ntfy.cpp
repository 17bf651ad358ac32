#include "shared/net/ntfy.hpp"

#include <fmt/core.h>

#include "shared/net/dial.hpp"
#include "shared/net/http_client.hpp"

namespace spoke::net {

Result<std::string> parse_ntfy_server(const std::string& setting) {
  if (setting.empty() || setting == "none") return "";
  const auto url = parse_url(setting);
  if (url && url->path.empty() && url->user_info.empty()) return to_string(*url);
  return fail(Errc::invalid_request,
              "that is neither `none` nor an ntfy server, such as https://ntfy.sh",
              "give no topic and no password");
}

void publish_to_ntfy(EventLoop& loop, const std::string& topic_url, const Headers& headers,
                     const std::string& text, const std::function<void(const Result<>&)>& done) {
  const auto url = parse_url(topic_url);
  if (!url) return loop.post([done, error = url.error()] { done(fail(error)); });
  const auto on_answer = [done, server = authority(*url)](const Result<HttpResponse>& answer) {
    if (!answer) return done(fail(answer.error()));
    if (answer->status == 200) return done({});
    done(fail(Errc::unavailable, fmt::format("{} answered HTTP {}", server, answer->status)));
  };
  dial(loop, *url, {}, [=](const Result<std::shared_ptr<Stream>>& stream) {
    stream ? post(*stream, *url, headers, text, on_answer) : done(fail(stream.error()));
  });
}

}  // namespace spoke::net
