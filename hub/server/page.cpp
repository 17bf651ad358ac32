#include "hub/server/page.hpp"

#include <fmt/core.h>

#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

// Only the characters of a real link are shown, since people will paste this into a shell.
constexpr std::string_view kScript = R"js(
if (/^#[\w.-]+$/.test(location.hash)) {
  document.querySelector("#link").textContent = `'${location.origin}/join${location.hash}'`;
})js";

constexpr std::string_view kPage = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Spoke</title>
<body style="font: 16px/1.5 system-ui; max-width: 40em; margin: 4em auto; padding: 0 1em">
<h1>Spoke</h1>
<p>To join this hub, install Spoke on your machine and run:</p>
<p><code style="overflow-wrap: anywhere">spoke join <span id="link">INVITE_LINK</span></code></p>
<script>{}</script>
)html";

}  // namespace

net::HttpResponse landing_page() {
  const std::string script_hash = to_base64(from_base64url(digest(kScript)).value_or(""));
  return {.headers = {{"content-type", "text/html; charset=utf-8"},
                      {"content-security-policy",
                       fmt::format("default-src 'none'; style-src 'unsafe-inline'; "
                                   "script-src 'sha256-{}'; frame-ancestors 'none'",
                                   script_hash)},
                      {"referrer-policy", "no-referrer"}},
          .body = fmt::format(kPage, kScript)};
}

}  // namespace spoke::hub
