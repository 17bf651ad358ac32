#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "node/share/trouble.hpp"
#include "shared/base/text.hpp"
#include "shared/net/address.hpp"

namespace spoke::node {

struct LogSummary {
  std::optional<std::string> url;  // Printed before the tunnel works, and even if it never will.
  std::optional<net::Endpoint> metrics;
  bool registered = false;
  std::optional<Trouble> trouble;  // Since the last registration. A likely cause, never a verdict.
};

// "https://HOST", if that is the name of a quick tunnel.
std::optional<std::string> quick_tunnel_url(std::string_view host);

// Reads one output stream of one cloudflared, in its text or JSON format, in bounded memory.
class LogReader {
 public:
  void feed(std::string_view bytes);
  const LogSummary& summary() const { return summary_; }

 private:
  static constexpr std::size_t kMaxLineBytes = 65536;

  void read_line(std::string_view line);
  void read_information(std::string_view message);
  void note(Trouble trouble);

  LineSplitter lines_{kMaxLineBytes};
  LogSummary summary_;
  bool url_is_next_ = false;
};

}  // namespace spoke::node
