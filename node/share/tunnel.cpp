#include "node/share/tunnel.hpp"

#include <fmt/core.h>

#include <utility>

#include "node/share/launch.hpp"
#include "node/share/log_reader.hpp"
#include "node/share/metrics.hpp"

namespace spoke::node {
namespace {

// Polls in a row. A connected tunnel whose route is unknown may be publishing some other program.
constexpr int kMaxUnreadRoutes = 5;

Instant now() {
  return std::chrono::steady_clock::now();
}

class ManagedTunnel final : public Tunnel {
 public:
  ManagedTunnel(net::EventLoop& loop, Launch launch, std::optional<std::string> named_url,
                const TunnelOptions& options, Handlers handlers)
      : loop_(loop),
        launch_(std::move(launch)),
        named_url_(std::move(named_url)),
        origin_(options.origin),
        timings_(options.timings),
        handlers_(std::move(handlers)),
        health_(timings_, now()),
        restarts_(timings_, now()),
        timer_(loop) {}

  Result<> launch() {
    log_ = {};
    stdout_ = {};
    unread_routes_ = 0;
    health_ = Health(timings_, now());
    SPOKE_TRY(process,
              Process::start(loop_, launch_,
                             {.on_stdout = [this](std::string_view bytes) { stdout_.feed(bytes); },
                              .on_stderr = [this](std::string_view bytes) { log_.feed(bytes); },
                              .on_exit = [this](const Exit& exit) { on_exit(exit); }}));
    process_ = std::move(process);
    timer_.after(timings_.poll, [this] { poll(); });
    return {};
  }

  void stop() override {
    if (!std::exchange(stopping_, true)) end_process_then(Duration(0), handlers_.on_stopped);
  }

 private:
  void poll() {
    const LogSummary& found = log_.summary();
    const std::string url = named_url_.value_or(found.url.value_or(""));
    const bool is_connected = !url.empty() && found.metrics && is_ready(*found.metrics);
    const auto route = is_connected ? current_route(*found.metrics) : std::nullopt;
    if (route && route != origin_) return give_up(wrong_route(url));
    unread_routes_ = is_connected && !route ? unread_routes_ + 1 : 0;
    if (unread_routes_ == kMaxUnreadRoutes) return recover(Trouble::route_unreadable);
    const bool ready = route.has_value();
    timer_.after(timings_.poll, [this] { poll(); });
    switch (health_.observe(ready, now())) {
      case Health::Verdict::came_up:
        restarts_.came_up(now());
        return handlers_.on_up(url);
      case Health::Verdict::went_down:
        return recover(found.trouble == Trouble::edge_unreachable
                           ? Trouble::connection_lost
                           : found.trouble.value_or(Trouble::connection_lost));
      case Health::Verdict::never_came_up:
        return recover(
            found.trouble.value_or(url.empty() ? Trouble::no_address : Trouble::edge_unreachable));
      case Health::Verdict::unchanged:
        // cloudflared would offer a refused token for ever.
        if (found.trouble == Trouble::token_refused && !found.registered) {
          recover(Trouble::token_refused);
        }
    }
  }

  // The dashboard's routes replace ours, and can change at any time.
  std::optional<std::string> current_route(const net::Endpoint& metrics) const {
    if (!named_url_) return origin_;
    return ask_route(metrics, named_url_->substr(named_url_->rfind('/') + 1));
  }

  Error wrong_route(const std::string& url) const {
    return {Errc::invalid_request,
            fmt::format("the tunnel does not route {} to Spoke's socket, so it was closed", url),
            fmt::format("in Cloudflare's dashboard, set that hostname's service to {}", origin_)};
  }

  void give_up(const Error& why) {
    end_process_then(Duration(0), [this, why] { handlers_.on_failed(why); });
  }

  void on_exit(const Exit& exit) {
    process_.reset();
    if (after_exit_) return std::exchange(after_exit_, nullptr)();
    const auto trouble =
        stdout_.summary().trouble ? stdout_.summary().trouble : log_.summary().trouble;
    // What a working cloudflared logged on its way out is not why it left.
    if (trouble && !log_.summary().registered) return recover(*trouble);
    Error why = explain(Trouble::exited);
    why.message = "cloudflared " + describe(exit);
    recover(Trouble::exited, std::move(why));
  }

  void recover(Trouble trouble) { recover(trouble, explain(trouble)); }

  void recover(Trouble trouble, Error why) {
    const auto pause = restarts_.failed(trouble, now());
    if (!pause) return give_up(why);
    end_process_then(*pause, [this] {
      // The program can be missing for a moment while it is upgraded.
      if (const auto launched = launch(); !launched) recover(Trouble::exited, launched.error());
    });
    why.retry_after_ms = pause->count();
    handlers_.on_down(why);
  }

  // Replaces whatever was to happen next.
  void end_process_then(Duration pause, const std::function<void()>& next) {
    if (!process_) return timer_.after(pause, next);
    timer_.cancel();
    after_exit_ = [this, pause, next] { timer_.after(pause, next); };
    process_->stop();
  }

  net::EventLoop& loop_;
  Launch launch_;
  std::optional<std::string> named_url_;
  std::string origin_;
  TunnelTimings timings_;
  Handlers handlers_;
  LogReader log_;
  LogReader stdout_;  // Stdout, which is empty unless it rejects a flag.
  Health health_;
  Restarts restarts_;
  net::Timer timer_;
  std::unique_ptr<Process> process_;
  std::function<void()> after_exit_;  // Set when we have asked for the exit.
  int unread_routes_ = 0;
  bool stopping_ = false;
};

}  // namespace

Result<std::unique_ptr<Tunnel>> Tunnel::start(net::EventLoop& loop, const TunnelOptions& options,
                                              Handlers handlers) {
  std::optional<std::string> named_url;
  if (options.named) {
    SPOKE_TRY(url, named_tunnel_url(options.named->hostname));
    named_url = url;
  }
  SPOKE_TRY(launch, prepare_cloudflared(options));
  auto tunnel = std::make_unique<ManagedTunnel>(loop, std::move(launch), std::move(named_url),
                                                options, std::move(handlers));
  SPOKE_CHECK(tunnel->launch());
  return tunnel;
}

}  // namespace spoke::node
