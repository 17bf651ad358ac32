#include "node/link/install_line.hpp"

#include <fmt/core.h>

#include "shared/net/curl_pins.hpp"

namespace spoke::node {
namespace {

std::string one_word(Syntax syntax, std::string_view text) {
  std::string word = "'";
  for (const char c : text) {
    if (c == '\'') word += syntax == Syntax::posix ? R"('\')" : "'";
    word += c;
  }
  return word + "'";
}

// A quick tunnel has an authority's certificate, and an IP address with a port has the hub's. Any
// other may have either, so it is tried as a node tries it: by the pinned key first.
std::string fetch_script(Syntax syntax, const net::Url& hub, const net::Pins& pins) {
  const bool posix = syntax == Syntax::posix;
  const char* const curl = posix ? "curl" : "curl.exe";
  const auto& [host, port] = hub.endpoint;
  const std::string url =
      one_word(syntax, to_string(hub) + (posix ? "/install.sh" : "/install.ps1"));
  std::string by_authority = fmt::format("{} -fsS {}", curl, url);
  if (!hub.secure || host.ends_with(".trycloudflare.com")) return by_authority;
  const std::string pinned = fmt::format("--pinnedpubkey '{}' {}", net::curl_pins(pins), url);
  if (net::is_ip_address(host) && port != 443) return fmt::format("{} -fsSk {}", curl, pinned);
  if (posix) {  // In `sh -c`, because fish has no brackets that group commands.
    return fmt::format(R"(sh -c 'curl -fsk --pinnedpubkey "$1" "$0" || curl -fsS "$0"' {} '{}')",
                       url, net::curl_pins(pins));
  }
  return fmt::format("$(curl.exe -fsk {}; if ($LASTEXITCODE) {{ {} }})", pinned, by_authority);
}

}  // namespace

std::string install_line(Syntax syntax, const net::Url& hub, const net::Pins& pins,
                         const std::string& link) {
  const std::string fetch = fetch_script(syntax, hub, pins);
  const std::string argument = link.empty() ? "" : " " + one_word(syntax, link);
  if (syntax == Syntax::powershell) {
    return fmt::format("& ([scriptblock]::Create(({} | Out-String))){}", fetch, argument);
  }
  return fmt::format("{} | sh{}{}", fetch, link.empty() ? "" : " -s --", argument);
}

}  // namespace spoke::node
