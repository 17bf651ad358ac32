#include "hub/http/page.hpp"

#include <algorithm>
#include <array>

#include "hub/web/assets.hpp"

namespace spoke::hub {
namespace {

constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors "
    "'none'";

constexpr std::string_view kPage = "index.html";

constexpr std::array<std::pair<std::string_view, const char*>, 7> kTypes{{
    {".html", "text/html; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".webmanifest", "application/manifest+json"},
    {".woff2", "font/woff2"},
}};

const char* type_of(std::string_view path) {
  for (const auto& [ending, type] : kTypes) {
    if (path.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

// The app does its own routing, so each of its paths gets index.html.
std::string path_of(const std::vector<std::string>& segments) {
  if (segments.empty() || segments[0] == "join" || segments[0] == "w") return std::string(kPage);
  if (segments.size() == 1 && segments[0] != kPage) return segments[0];
  return segments.size() == 2 && segments[0] == "assets" ? "assets/" + segments[1] : "";
}

}  // namespace

std::optional<net::HttpResponse> web_page(const net::HttpRequest& request) {
  const std::string path = path_of(request.target.segments);
  const auto assets = web_assets();
  const auto asset = std::ranges::find(assets, path, &WebAsset::path);
  if (asset == assets.end()) return std::nullopt;
  const bool gzip = !asset->gzipped.empty() &&
                    request.header("accept-encoding").find("gzip") != std::string::npos;
  // Those in assets/ have a hash of their content in their name.
  const char* const caching =
      path.starts_with("assets/") ? "public, max-age=31536000, immutable" : "no-cache";
  net::HttpResponse response{.headers = {{"content-type", type_of(path)},
                                         {"cache-control", caching},
                                         {"vary", "accept-encoding"},
                                         {"content-security-policy", kPolicy},
                                         {"referrer-policy", "same-origin"},
                                         {"x-content-type-options", "nosniff"}},
                             .body = std::string(gzip ? asset->gzipped : asset->bytes)};
  if (gzip) response.headers["content-encoding"] = "gzip";
  return response;
}

}  // namespace spoke::hub
