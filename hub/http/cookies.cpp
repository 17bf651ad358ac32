#include "hub/http/cookies.hpp"

#include <fmt/core.h>

#include "hub/store/rows/workspaces.hpp"
#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

constexpr std::chrono::seconds kCookieLife = std::chrono::days(400);
constexpr std::size_t kHubNameLength = 12;

// Browsers that signed in to 1.0.0 hold such a cookie, and it may be a person's only credential.
constexpr const char* kOldNameStart = "spoke-";

}  // namespace

Cookies::Cookies(const std::string& hub_fingerprint)
    : name_start_(fmt::format("spoke.{}.", hub_fingerprint.substr(0, kHubNameLength))) {}

// Forwarding headers count only on the plain listener, which is where a proxy connects.
std::string Cookies::header(const net::HttpRequest& request, const std::string& workspace,
                            const std::string& token) const {
  const bool secure = request.secure || request.header("x-forwarded-proto") == "https";
  return fmt::format("{}{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", name_start_,
                     workspace, token, token.empty() ? 0 : kCookieLife.count(),
                     secure ? "; Secure" : "");
}

std::optional<std::string> Cookies::token(const net::HttpRequest& request) const {
  const auto& query = request.target.query;
  if (query.contains("workspace")) return token_for(request, query.at("workspace"));
  if (auto token = request.cookie(name_start_ + std::string(kMainWorkspace))) return token;
  // An old cookie may be another hub's, so it counts only where this hub has set none.
  const bool has_own = request.header("cookie").find(name_start_) != std::string::npos;
  if (auto token = token_for(request, std::string(kMainWorkspace)); token && !has_own) return token;
  const auto all = tokens(request);
  return all.empty() ? std::nullopt : std::optional(all.front());
}

std::vector<std::string> Cookies::tokens(const net::HttpRequest& request) const {
  std::vector<std::string> all;
  for (const std::string& start : {name_start_, std::string(kOldNameStart)}) {
    for (const auto& pair : split(request.header("cookie"), "; ")) {
      if (pair.starts_with(start)) all.push_back(pair.substr(pair.find('=') + 1));
    }
  }
  return all;
}

std::optional<std::string> Cookies::token_for(const net::HttpRequest& request,
                                              const std::string& workspace) const {
  if (auto token = request.cookie(name_start_ + workspace)) return token;
  return request.cookie(kOldNameStart + workspace);
}

}  // namespace spoke::hub
