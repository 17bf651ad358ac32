// Behaves as cloudflared 2026.8 does, without Cloudflare. Tests drive it through stand_in.hpp.
// Like the real one, it does nothing about the death of its parent.

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/describe/enum_from_string.hpp>
#include <csignal>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "node/share/stand_in/edge.hpp"
#include "node/share/stand_in/invocation.hpp"
#include "node/share/stand_in/script.hpp"
#include "shared/base/text.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::testing {
namespace {

using Fields = std::map<std::string, std::string>;

// The last line, which is plain text in either log format.
struct Fatal : std::runtime_error {
  explicit Fatal(const std::string& line, int exit_code = 1)
      : std::runtime_error(line), code(exit_code) {}
  int code;
};

template <class T>
T or_fatal(Result<T> result) {
  if (!result) throw Fatal(result.error().message);
  return std::move(*result);
}

class Cloudflared {
 public:
  explicit Cloudflared(const std::vector<std::string>& arguments)
      : directory_(Path(arguments.front()).parent_path()),
        invocation_(parse_invocation(arguments, current_environment())) {
    const auto number = split(read(kLaunchesFile), "\n").size();
    const auto scenarios = split(read(kScenarioFile), "\n");
    boost::describe::enum_from_string(scenarios.at(std::min(number, scenarios.size() - 1)).c_str(),
                                      scenario_);
    host_ = is_named() ? kNamedTunnelHost
                       : fmt::format("words-of-launch-{}.trycloudflare.com", number + 1);
    append(kLaunchesFile, dump_json({{"pid", ::getpid()},
                                     {"arguments", arguments},
                                     {"environment", current_environment()},
                                     {"time", current_time().time_since_epoch().count()},
                                     {"url", "https://" + host_}}));
  }

  void run() {
    if (scenario_ == Scenario::too_old) invocation_.unknown_flag = "management-diagnostics";
    if (!invocation_.unknown_flag.empty()) {
      std::cout << "Incorrect Usage. flag provided but not defined: -" << invocation_.unknown_flag
                << "\n\nNAME:\n   cloudflared tunnel\n";
      return;
    }
    if (invocation_.commands.empty() || invocation_.commands.front() != "tunnel") {
      std::cout << (invocation_.get("short").empty() ? "cloudflared version " : "") << "2026.8.2\n";
      return;
    }
    if (scenario_ == Scenario::exits_quietly) return;
    const std::string origin = or_fatal(choose_origin(invocation_, current_environment()));
    if (!invocation_.get("name").empty()) {
      throw Fatal("failed to create tunnel: no origin certificate; run `cloudflared tunnel login`");
    }
    if (is_named()) {
      check_token();
      const std::string from_dashboard = read(kRouteFile);
      return serve(from_dashboard.empty() ? origin : from_dashboard);
    }
    request_quick_tunnel();
    serve(origin);
  }

 private:
  bool is_named() const { return invocation_.commands.size() > 1; }
  std::string read(const char* file) const { return read_file(directory_ / file).value_or(""); }

  void append(const char* file, const std::string& line) const {
    std::ofstream(directory_ / file, std::ios::app) << line + "\n";
  }

  void print(const std::string& line) const {
    if (scenario_ != Scenario::trickles) {
      std::cerr << line;
      return;
    }
    // Each byte has been read, by itself, before the next is written.
    for (const char byte : line) {
      std::cerr << byte;
      for (int unread = 1; unread > 0 && ::ioctl(STDERR_FILENO, FIONREAD, &unread) == 0;) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    }
  }

  void log(std::string_view level, const std::string& message, const Fields& fields = {}) const {
    const std::string least = invocation_.get("loglevel", "info");
    if (level == "info" && least != "info" && least != "debug") return;
    const std::string time = format_time(current_time()).substr(0, 19) + "Z";
    if (invocation_.get("output") == "json") {
      Json entry = fields;
      entry.update({{"level", level}, {"message", message}, {"time", time}});
      return print(dump_json(entry) + "\n");
    }
    const std::map<std::string_view, std::string_view> tags{
        {"info", "INF"}, {"warn", "WRN"}, {"error", "ERR"}};
    std::string line = fmt::format("{} {} {}", time, tags.at(level), message);
    for (const auto& [name, value] : fields) line += fmt::format(" {}=\"{}\"", name, value);
    print(line + "\n");
  }

  void check_token() const {
    std::string token = invocation_.get("token");
    if (token.empty()) token = trim(read_file(invocation_.get("token-file")).value_or(""));
    if (token == kTunnelToken) return;
    throw Fatal(fmt::format("{}\nSee 'cloudflared tunnel run --help'.",
                            token.empty() ? "\"cloudflared tunnel run\" requires the ID or name"
                                          : "Provided Tunnel token is not valid."),
                255);
  }

  [[noreturn]] void reject_answer(const std::string& body, const std::string& status) const {
    const std::string error = fmt::format("invalid character '{}'", body.front());
    log("error", "Error unmarshaling QuickTunnel response: " + body,
        {{"error", error}, {"status_code", status}});
    throw Fatal("failed to unmarshal quick Tunnel: " + error);
  }

  void request_quick_tunnel() const {
    log("info", "Thank you for trying. See https://example.com/terms and https://example.com/docs");
    log("info", "Requesting new quick Tunnel on trycloudflare.com...");
    switch (scenario_) {
      case Scenario::rate_limited:
        reject_answer("error code: 1015", "429 Too Many Requests");
      case Scenario::service_html:
        reject_answer("<html>\n<p>https://api.trycloudflare.com</p>\n</html>\n", "500 Oops");
      case Scenario::service_declines:
        throw Fatal("failed to parse quick Tunnel ID: invalid UUID length: 0");
      case Scenario::service_silent:
        std::this_thread::sleep_for(std::chrono::seconds(15));
        [[fallthrough]];
      case Scenario::service_unreachable:
        throw Fatal(
            "failed to request quick Tunnel: Post \"https://api.trycloudflare.com/tunnel\": EOF");
      default:
        break;
    }
    log("info", fmt::format("+{:-<64}+", ""));
    log("info", fmt::format("|  {:<62}|", "Your quick Tunnel has been created! Visit it at:"));
    log("info", fmt::format("|  {:<62}|", "https://" + host_));
    log("info", fmt::format("+{:-<64}+", ""));
  }

  bool is_connected() const {
    return registered_ && !stopping_ &&
           !std::filesystem::exists(directory_ / (kCutFile + std::to_string(::getpid())));
  }

  net::HttpResponse answer(const std::vector<std::string>& path, const std::string& origin) const {
    const net::Headers text{{"content-type", "text/plain; charset=utf-8"}};
    const std::string name = path.size() == 1 ? path.front() : "";
    if (name == "healthcheck") return {200, text, "OK\n"};
    if (name == "quicktunnel") {
      return {200, text, dump_json({{"hostname", is_named() ? "" : host_}})};
    }
    if (name == "config" && scenario_ != Scenario::hides_route) {
      const Json other{{"hostname", "other.example.test"}, {"service", "http_status:404"}};
      const Json ours{
          {"hostname", host_}, {"path", nullptr}, {"service", origin}, {"Handlers", {}}};
      return {200, text, dump_json({{"config", {{"ingress", Json::array({other, ours})}}}})};
    }
    if (name != "ready") return {404, text, "404 page not found\n"};
    const int status = is_connected() ? 200 : 503;
    append(kAnswersFile, std::to_string(status));
    return {status, text,
            dump_json({{"status", status}, {"readyConnections", status == 200 ? 1 : 0}})};
  }

  // On a thread of its own, so that a full pipe holds up the connection but not the metrics.
  void connect() {
    if (scenario_ == Scenario::noisy) {
      log("error", std::string(1'000'000, 'x'));
      for (int line = 0; line < 900; ++line) log("error", std::string(10'000, 'y'));
    }
    if (scenario_ == Scenario::edge_unreachable) {
      log("error", "Unable to establish connection with Cloudflare edge", {{"error", "timeout"}});
    } else if (scenario_ == Scenario::token_refused) {
      log("error", "Register tunnel error from server side", {{"error", "Unauthorized: no"}});
    } else {
      log("info", "Registered tunnel connection", {{"protocol", invocation_.get("protocol")}});
      registered_ = true;
      return;
    }
    log("info", "Retrying connection in up to 2s");
  }

  void serve(const std::string& origin) {
    log("warn", "ICMP proxy feature is disabled", {{"error", "socket: permission denied"}});
    net::EventLoop loop;
    const auto metrics = net::HttpServer::listen(
        loop, or_fatal(net::parse_endpoint(invocation_.get("metrics", "127.0.0.1:0"))), nullptr,
        [&](const net::Exchange& each) {
          each->respond(answer(each->request().target.segments, origin));
        });
    if (!metrics || scenario_ == Scenario::metrics_port_taken) {
      throw Fatal("Error opening metrics server listener: bind: address already in use");
    }
    const Edge edge(loop, static_cast<std::uint16_t>(std::stoi(read(kPortFile))),
                    {.host = host_,
                     .origin = origin,
                     .tls = or_fatal(net::server_tls(read(kCertificateFile), read(kKeyFile))),
                     .connected = [this] { return is_connected(); }});
    boost::asio::signal_set signals(loop.context(), SIGINT, SIGTERM);
    signals.async_wait([this](auto, int) { stopping_ = scenario_ != Scenario::stubborn; });
    log("info",
        fmt::format("Starting metrics server on {}/metrics", to_string((*metrics)->endpoint())));
    std::thread connector([this] { connect(); });

    loop.run_until([this] { return stopping_; });
    signals.clear();  // A second signal kills it.
    connector.join();
    log("info", "Initiating graceful shutdown due to signal terminated ...");
    loop.run_until([&] { return edge.is_idle(); },
                   parse_duration(invocation_.get("grace-period", "30s")).value_or(Duration(0)));
    log("error", "no more connections active and exiting");
  }

  Path directory_;
  Invocation invocation_;
  Scenario scenario_ = Scenario::healthy;
  std::string host_;
  std::atomic<bool> registered_ = false;
  bool stopping_ = false;
};

}  // namespace
}  // namespace spoke::testing

int main(int count, char** arguments) {
  try {
    spoke::testing::Cloudflared({arguments, arguments + count}).run();
    return 0;
  } catch (const spoke::testing::Fatal& fatal) {
    std::cerr << fatal.what() << '\n';
    return fatal.code;
  } catch (const std::exception& error) {
    std::cerr << "stand-in: " << error.what() << '\n';
    return 2;
  }
}
