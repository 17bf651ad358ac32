#include "hub/http/installer.hpp"

#include <fmt/core.h>

#include <fstream>

#include "hub/http/answers.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/base/deadline.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/curl_pins.hpp"

namespace spoke::hub {
namespace {

constexpr std::string_view kShellScript =
#include "install.sh.inc"
    ;
constexpr std::string_view kPowerShellScript =
#include "install.ps1.inc"
    ;

constexpr std::int64_t kMostDownloads = 32;
constexpr Duration kLongestDownload = std::chrono::minutes(10);
constexpr std::size_t kLongestHost = 260;
constexpr std::string_view kInHost =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.:[]";

// All that a script takes from the request. None of its characters means anything between single
// quotes. It is plain http only on one machine: both listeners take TLS.
Result<std::string> address_asked(const net::HttpRequest& request) {
  const std::string host = request.header("host");
  const auto url = net::parse_url("http://" + host);
  if (!url || host.size() > kLongestHost || host.find_first_not_of(kInHost) != std::string::npos) {
    return fail(Errc::invalid_request, "the Host header is not a host name or address");
  }
  const bool plain = !request.secure && request.header("x-forwarded-proto") != "https" &&
                     net::is_loopback(url->endpoint.host);
  return (plain ? "http://" : "https://") + host;
}

net::Pins own_pins(ReadTx& tx) {
  net::Pins pins{fingerprint_of(load_fact(tx, HubFact::public_key).value_or(""))};
  if (auto given = load_fact(tx, HubFact::tls_fingerprint)) pins.push_back(std::move(*given));
  return pins;
}

std::string fill_in(std::string script, const std::string& address, const net::Pins& pins,
                    const std::vector<Program>& programs) {
  const auto fill = [&script](std::string_view blank, const std::string& value) {
    script.replace(script.find(blank), blank.size(), value);
  };
  std::string lines;
  for (const auto& [platform, file, sha256] : programs) {
    lines += fmt::format("{} {} {}\n", platform, file, sha256);
  }
  fill("@ADDRESS@", address);
  fill("@PINS@", net::curl_pins(pins));
  fill("@PROGRAMS@", lines);
  return script;
}

net::Headers uncached(const char* type) {
  return {
      {"content-type", type}, {"cache-control", "no-store"}, {"x-content-type-options", "nosniff"}};
}

// One piece is in memory at a time.
struct ProgramDownload {
  void send_more() {
    if (left == 0) return body->end();
    if (deadline.has_passed()) return body->abort();
    std::string piece(static_cast<std::size_t>(std::min(left, 64 * kKiB)), '\0');
    if (!file.read(piece.data(), std::ssize(piece))) return body->abort();
    left -= std::ssize(piece);
    body->send(piece);
  }

  Quota::Permit permit;
  std::ifstream file;
  std::int64_t left = 0;
  Deadline deadline{kLongestDownload};
  std::shared_ptr<net::BodyWriter> body;
};

}  // namespace

Installer::Installer(Dispatcher& dispatcher, const Path& programs)
    : dispatcher_(dispatcher),
      programs_(std::make_shared<Programs>(programs)),
      downloads_(kMostDownloads, "downloads", "try again in a minute") {}

bool Installer::handle(const net::Exchange& exchange) {
  const auto& path = exchange->request().target.segments;
  if (path.size() == 1 && path[0] == "install.sh") {
    send_script(exchange, kShellScript);
  } else if (path.size() == 1 && path[0] == "install.ps1") {
    send_script(exchange, kPowerShellScript);
  } else if (path.size() == 2 && path[0] == "install") {
    send_program(exchange, path[1]);
  } else {
    return false;
  }
  return true;
}

void Installer::send_script(const net::Exchange& exchange, std::string_view script) {
  const auto address = address_asked(exchange->request());
  if (!address) return refuse(exchange, address.error());
  dispatcher_.read_unauthenticated<std::string>(
      [script, address = *address, programs = programs_](ReadTx& tx) {
        return fill_in(std::string(script), address, own_pins(tx), programs->list());
      },
      [exchange](const Result<std::string>& text) {
        if (!text) return refuse(exchange, text.error());
        exchange->respond({.headers = uncached("text/plain; charset=utf-8"), .body = *text});
      });
}

void Installer::send_program(const net::Exchange& exchange, const std::string& file) {
  auto permit = downloads_.take({});  // Those without a credential share one quota.
  if (!permit) return refuse(exchange, permit.error());
  const auto download = std::make_shared<ProgramDownload>();
  download->permit = std::move(*permit);
  download->file.open(programs_->path_of(file).value_or(Path()), std::ios::binary | std::ios::ate);
  const std::int64_t size = download->file.tellg();
  if (size < 0) return refuse(exchange, {Errc::not_found, "this hub has no such program"});
  download->file.seekg(0);
  download->left = exchange->request().method == "HEAD" ? 0 : size;

  net::HttpResponse head{.headers = uncached("application/octet-stream")};
  head.headers["content-length"] = std::to_string(size);
  download->body = exchange->respond_in_pieces(head);
  download->body->start({.on_written = [download] { download->send_more(); }, .on_closed = [] {}});
}

}  // namespace spoke::hub
