#include "node/share/log_reader.hpp"

#include "shared/testing/fuzzing.hpp"

namespace spoke::node {
namespace {

using testing::require;

void check(std::string_view output) {
  LogReader at_once;
  at_once.feed(output);
  const LogSummary& found = at_once.summary();
  if (found.url) {
    const auto url = net::parse_url(*found.url);
    require(url && url->secure && url->path.empty() && url->user_info.empty() &&
                url->endpoint.host.ends_with(".trycloudflare.com"),
            "the public URL is a quick tunnel's");
  }
  require(!found.metrics || net::is_loopback(found.metrics->host), "metrics are on this machine");

  LogReader in_pieces;
  const std::size_t step = 1 + (output.size() % 17);
  for (std::size_t at = 0; at < output.size(); at += step) in_pieces.feed(output.substr(at, step));
  const LogSummary& same = in_pieces.summary();
  require(same.url == found.url && same.trouble == found.trouble &&
              same.registered == found.registered &&
              same.metrics.has_value() == found.metrics.has_value(),
          "it does not matter how the output arrives");
}

}  // namespace
}  // namespace spoke::node

SPOKE_FUZZ(spoke::node::check)
