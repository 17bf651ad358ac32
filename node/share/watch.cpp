#include <fmt/core.h>

#include <utility>

#include "node/share/launch.hpp"
#include "node/share/metrics.hpp"
#include "node/share/tunnel.hpp"

namespace spoke::node {
namespace {

class WatchedTunnel final : public Tunnel {
 public:
  WatchedTunnel(net::EventLoop& loop, const WatchOptions& options, std::string named_url,
                Handlers handlers)
      : options_(options),
        named_url_(std::move(named_url)),
        handlers_(std::move(handlers)),
        health_(options.timings, std::chrono::steady_clock::now()),
        timer_(loop) {
    timer_.after(Duration(0), [this] { poll(); });
  }

  void stop() override {
    if (!std::exchange(stopping_, true)) timer_.after(Duration(0), handlers_.on_stopped);
  }

 private:
  void poll() {
    // Asked every time, because whatever runs cloudflared may restart it between two polls.
    const auto answer = ask_quick_tunnel_url(options_.metrics);
    const std::string url = named_url_.empty() ? answer.value_or("") : named_url_;
    const bool ready = answer && !url.empty() && is_ready(options_.metrics);
    const auto verdict = health_.observe(ready, std::chrono::steady_clock::now());
    if (verdict == Health::Verdict::never_came_up) {
      return handlers_.on_failed(
          explain_not_ready(answer.has_value(), url, Trouble::edge_unreachable));
    }
    timer_.after(options_.timings.poll, [this] { poll(); });
    if (verdict == Health::Verdict::went_down) {
      reported_url_.clear();
      handlers_.on_down(explain_not_ready(answer.has_value(), url, Trouble::connection_lost));
    } else if (ready && std::exchange(reported_url_, url) != url) {
      handlers_.on_up(url);
    }
  }

  Error explain_not_ready(bool answers, const std::string& url, Trouble otherwise) const {
    if (!answers) {
      return {Errc::unavailable,
              fmt::format("no cloudflared answers at {}", to_string(options_.metrics)),
              "check that it is running, with that as its metrics address"};
    }
    if (url.empty()) {
      return {Errc::invalid_request, "that cloudflared has no quick tunnel",
              "if it runs a named tunnel, give the tunnel's hostname"};
    }
    return explain(otherwise);
  }

  WatchOptions options_;
  std::string named_url_;
  Handlers handlers_;
  Health health_;
  net::Timer timer_;
  std::string reported_url_;
  bool stopping_ = false;
};

}  // namespace

Result<std::unique_ptr<Tunnel>> Tunnel::watch(net::EventLoop& loop, const WatchOptions& options,
                                              Handlers handlers) {
  SPOKE_TRY(url, options.hostname ? named_tunnel_url(*options.hostname) : std::string());
  return std::make_unique<WatchedTunnel>(loop, options, std::move(url), std::move(handlers));
}

}  // namespace spoke::node
