#include "hub/admin/serve.hpp"

#include <fmt/core.h>

#include "hub/adapters/adapters.hpp"
#include "hub/admin/addresses.hpp"
#include "hub/admin/beacon_publisher.hpp"
#include "hub/admin/maintenance.hpp"
#include "hub/admin/metrics.hpp"
#include "hub/admin/notifier.hpp"
#include "hub/admin/sweeper.hpp"
#include "hub/admin/upgrade.hpp"
#include "hub/changes/agents.hpp"
#include "hub/changes/founding.hpp"
#include "hub/changes/restore.hpp"
#include "hub/dispatch/log_tail.hpp"
#include "hub/http/routes.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "hub/store/schema.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/ntfy.hpp"
#include "shared/net/pinned_certificate.hpp"
#include "shared/os/descriptors.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {
namespace {

constexpr Duration kStopTimeout = std::chrono::seconds(10);
constexpr Duration kLastWords = std::chrono::milliseconds(20);

// With the key that nodes pin.
Result<net::TlsContext> own_tls(ReadTx& tx) {
  return net::server_tls(load_fact(tx, HubFact::certificate).value_or(""),
                         load_fact(tx, HubFact::private_key).value_or(""));
}

Result<net::TlsContext> load_tls(Tx& tx, const Config& config) {
  if (config.tls_cert.empty() != config.tls_key.empty()) {
    return wrong_usage("tls-cert and tls-key go together");
  }
  SPOKE_TRY(own, own_tls(tx));
  if (config.tls_cert.empty()) {
    erase_fact(tx, HubFact::tls_fingerprint);
    return own;
  }
  SPOKE_TRY(certificate, read_file(config.tls_cert));
  SPOKE_TRY(key, read_file(config.tls_key));
  SPOKE_TRY(tls, net::server_tls(certificate, key));
  save_fact(tx, HubFact::tls_fingerprint, net::tls_fingerprint(tls));
  return net::with_pinned_certificate(tls, own);
}

// For a hub that is the only one on its store: whoever the store calls connected is not.
void forget_connections(Tx& tx) {
  for (const Presence& presence : presences_unrenewed_since(tx, TimePoint::max())) {
    node_left(tx, presence);
  }
}

class Server {
 public:
  Server(const Config& config, std::string public_url)
      : config_(config), public_url_(std::move(public_url)) {}

  Result<> run(bool json) {
    SPOKE_TRY(store, open_store());
    Counters counters;
    Quota quota(std::min(config_.limits.connections, descriptor_limit() / 2),
                "connections for one credential", "close some, or send calls over one WebSocket");
    Dispatcher dispatcher(loop_, *store, all_methods(), config_.limits, here_, counters);
    const Services services{loop_, config_.limits, *store, dispatcher, counters, quota};
    Connections connections(services);
    EventStreams streams(services);
    const Adapters adapters = make_adapters(services);
    std::vector<Transport*> transports{&connections, &streams};
    for (const auto& adapter : adapters) transports.push_back(adapter.get());

    std::optional<Notifier> notifier;
    LogTail tail(services, config_.poll_interval, [&](const SharedEvent& event) {
      for (Transport* transport : transports) transport->offer(event);
      dispatcher.notice(*event);
      counters.count_event(*event);
      if (notifier) notifier->ring();
    });
    tail_ = &tail;
    const auto metrics = [&] {
      Census census;
      for (const Transport* transport : transports) transport->count(census);
      return render_metrics(counters, census);
    };
    SPOKE_TRY(fingerprint, write<std::string>(*store, [this](Tx& tx) {
                found_hub(tx);
                if (!location_of(config_).is_shared()) forget_connections(tx);
                if (load_fact(tx, HubFact::is_backup)) begin_new_epoch(tx);
                return fingerprint_of(load_fact(tx, HubFact::public_key).value_or(""));
              }));
    Routes routes(services, connections, streams, adapters, metrics, public_url_,
                  Cookies(fingerprint), config_.programs);
    SPOKE_CHECK(listen(*store, routes));
    const Addresses addresses{tls_->endpoint(), http_->endpoint(), public_url_};
    here_ = as_urls(addresses);
    here_.beacon = net::parse_ntfy_server(config_.beacon).value_or("");
    if (!config_.ntfy.empty()) here_.ntfy = net::parse_ntfy_server(config_.ntfy).value_or("");
    notifier.emplace(services, here_);
    BeaconPublisher beacon(services, here_);
    Sweeper sweeper(services, connections, tail);
    SPOKE_CHECK(greet(*store, addresses, json));
    run_until_stopped(*store);

    log::info("stopping");
    routes.drain();
    dispatcher.stop_waiting();
    for (Transport* transport : transports) transport->close_all();
    loop_.run_until([] { return false; }, config_.drain_period);
    tls_.reset();
    http_.reset();
    sweeper.stop();
    notifier->stop();
    beacon.stop();
    tail.stop();
    loop_.run_until(
        [&] {
          return routes.idle() && std::ranges::all_of(transports, &Transport::empty) &&
                 store->idle();
        },
        kStopTimeout);
    loop_.run_until([] { return false; }, kLastWords);
    return location_of(config_).is_shared() ? Result<>() : leave_nothing_erased(*store);
  }

 private:
  // SQLite needs room even to open its file.
  Result<std::unique_ptr<Store>> open_store() {
    const Location location = location_of(config_);
    Reserve reserve(location.directory);
    std::optional<Reserve::Loan> loan;
    if (!location.is_shared() && reserve.disk_is_full()) loan.emplace(reserve);
    SPOKE_CHECK(open_database(location, config_.limits, true));
    loan.reset();
    return std::make_unique<Store>(
        location, config_.limits,
        Store::Hooks{.post = [this](auto work) { loop_.post(std::move(work)); },
                     .publish = [this](const SharedEvent& event) { tail_->on_committed(event); },
                     .rung = [this] { tail_->look(); }});
  }

  template <class T>
  Result<T> write(Store& store, std::function<Result<T>(Tx&)> work) {
    std::optional<Result<T>> result;
    store.write<T>({.essential = true}, std::move(work),
                   [&](Result<T> done) { result = std::move(done); });
    loop_.run_until([&] { return result.has_value(); });
    return std::move(result).value_or(fail(Error{}));
  }

  Result<std::unique_ptr<net::HttpServer>> open_listener(const std::string& address,
                                                         const char* flag, net::TlsContext tls,
                                                         Routes& routes) {
    auto server = net::parse_endpoint(address).and_then([&](const net::Endpoint& endpoint) {
      return net::HttpServer::listen(loop_, endpoint, std::move(tls),
                                     [&](const net::Exchange& each) { routes.handle(each); });
    });
    if (!server) server.error().hint = fmt::format("choose another address with {}", flag);
    return server;
  }

  Result<> listen(Store& store, Routes& routes) {
    SPOKE_TRY(tls, write<net::TlsContext>(store, [this](Tx& tx) { return load_tls(tx, config_); }));
    SPOKE_TRY(own, write<net::TlsContext>(store, own_tls));
    SPOKE_TRY(position, write<LogPosition>(store, end_of_log));
    tail_->start(std::move(position));
    net::IdleConnections::of(loop_).set_limits(config_.idle);
    SPOKE_TRY(secure, open_listener(config_.listen, "--listen", tls, routes));
    SPOKE_TRY(plain, open_listener(config_.http_listen, "--http-listen", nullptr, routes));
    plain->use_tls(own);  // Nodes speak TLS here too, since any program could take this port.
    tls_ = std::move(secure);
    http_ = std::move(plain);
    return {};
  }

  // SQLite removes its log as the store closes.
  Result<> leave_nothing_erased(Store& store) {
    while (true) {
      SPOKE_TRY(more, write<bool>(store, erase_what_is_left));
      if (!more) return {};
    }
  }

  void run_until_stopped(Store& store) {
    while (true) {
      loop_.run_until([this] { return signals_.raised() || signals_.reload_asked(); });
      if (signals_.raised()) return;
      signals_.clear_reload();
      reload_certificate(store);
    }
  }

  // A failure writes nothing, so invites go on naming the certificate that is in use.
  void reload_certificate(Store& store) {
    if (config_.tls_cert.empty()) return log::info("there is no tls-cert to reload");
    auto tls = write<net::TlsContext>(store, [this](Tx& tx) { return load_tls(tx, config_); });
    if (!tls) return log::warn("keeping the old certificate: {}", tls.error().message);
    tls_->use_tls(std::move(*tls));
    log::info("reloaded the certificate");
  }

  Result<> greet(Store& store, const Addresses& addresses, bool json) {
    const bool on_terminal = is_terminal(stderr) && config_.log_format == "text";
    SPOKE_TRY(advice, write<std::string>(store, [&](Tx& tx) -> std::string {
                // For `spoke-hub invite`.
                save_fact(tx, HubFact::url, here_.url);
                enter_workspace(tx, kMainWorkspace);
                if (count_admins(tx) > 0) return "";
                if (!on_terminal) {
                  return "get an invite with: spoke-hub invite --role admin " +
                         (location_of(config_).is_shared()
                              ? "--database URL"
                              : fmt::format("--data '{}'", config_.data));
                }
                const Invite invite{.role = Role::admin,
                                    .expires_at = tx.now + config_.limits.invite_lifetime};
                return fmt::format("become it with: spoke join '{}'", make_invite(tx, invite).url);
              }));
    const std::string secure = "https://" + to_string(addresses.tls);
    const std::string plain = "http://" + to_string(addresses.http);
    log::info("listening on {}", secure);
    log::info("listening on {}", plain);
    if (!net::is_loopback(addresses.http.host)) {
      log::warn("{} is not encrypted, and is open beyond this machine", plain);
    }
    if (!advice.empty() && on_terminal)
      fmt::print(stderr, "This hub has no admin yet; {}\n", advice);
    if (!advice.empty() && !on_terminal) log::info("this hub has no admin yet; {}", advice);
    if (json) {
      fmt::print("{}\n",
                 dump_json({{"url", secure}, {"httpUrl", plain}, {"hasAdmin", advice.empty()}}));
      std::fflush(stdout);
    }
    return {};
  }

  const Config& config_;
  std::string public_url_;
  OwnAddresses here_;
  net::EventLoop loop_;
  net::StopSignal signals_{loop_, net::StopSignal::Hangup::reloads};
  LogTail* tail_ = nullptr;
  std::unique_ptr<net::HttpServer> tls_;
  std::unique_ptr<net::HttpServer> http_;
};

}  // namespace

Result<> serve(const Config& config, bool json) {
  if (config.log_format == "json") log::use_json();
  SPOKE_TRY(public_url, clean_public_url(config.public_url));
  const auto lock = lock_unless_shared(location_of(config));
  SPOKE_CHECK(lock);
  prepare_to_serve();
  return Server(config, public_url).run(json);
}

}  // namespace spoke::hub
