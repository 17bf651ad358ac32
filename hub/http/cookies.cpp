#include "hub/http/cookies.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hub/store/rows/workspaces.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {
namespace {

constexpr std::chrono::seconds kCookieLife = std::chrono::days(400);
constexpr std::size_t kHubNameLength = 12;
constexpr std::size_t kLongestPageKey = 128;

// Browsers that signed in to 1.0.0 hold such a cookie, and it may be a person's only credential.
constexpr const char* kOldNameStart = "spoke-";

// An encrypted value is NONCE.CIPHERTEXT. No token has a dot.
constexpr char kAfterNonce = '.';

std::string page_key(const net::HttpRequest& request) {
  const auto key = request.target.query.find("pageKey");
  return key == request.target.query.end() ? "" : key->second.substr(0, kLongestPageKey);
}

// SHA-256 in counter mode, which both encrypts and decrypts. A wrong key or a changed cookie gives
// a token that does not exist, so nothing else has to authenticate the result.
std::string apply_keystream(std::string bytes, const std::string& key, const std::string& nonce) {
  const std::string seed = digest(nonce + kAfterNonce + key);
  std::string stream;
  while (stream.size() < bytes.size()) {
    stream += from_base64url(digest(seed + std::to_string(stream.size()))).value();
  }
  std::ranges::transform(bytes, stream, bytes.begin(),
                         [](char a, char b) { return static_cast<char>(a ^ b); });
  return bytes;
}

// Each has its own nonce. Otherwise a program that planted a token it knows would learn the stream.
std::string encrypt(const std::string& token, const std::string& key) {
  if (key.empty() || token.empty()) return token;
  const std::string nonce = new_secret("nonce");
  return nonce + kAfterNonce + to_base64url(apply_keystream(token, key, nonce));
}

std::string decrypt(const std::string& value, const std::string& key) {
  const auto dot = value.find(kAfterNonce);
  if (dot == std::string::npos) return value;
  const std::string nonce = value.substr(0, dot);
  return apply_keystream(from_base64url(value.substr(dot + 1)).value_or(""), key, nonce);
}

// Forwarding headers count only on the plain listener, which is where a proxy connects.
std::string set_cookie(const net::HttpRequest& request, const std::string& name,
                       const std::string& token) {
  const bool secure = request.secure || request.header("x-forwarded-proto") == "https";
  return fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", name,
                     encrypt(token, page_key(request)), token.empty() ? 0 : kCookieLife.count(),
                     secure ? "; Secure" : "");
}

}  // namespace

Cookies::Cookies(const std::string& hub_fingerprint)
    : name_start_(fmt::format("spoke.{}.", hub_fingerprint.substr(0, kHubNameLength))) {}

std::string Cookies::header(const net::HttpRequest& request, const std::string& workspace,
                            const std::string& token) const {
  return set_cookie(request, name_start_ + workspace, token);
}

std::optional<std::string> Cookies::encrypting_header(const net::HttpRequest& request) const {
  if (page_key(request).empty() || request.bearer_token()) return std::nullopt;
  const auto cookie = chosen_in(request);
  if (!cookie || cookie->value.find(kAfterNonce) != std::string::npos) return std::nullopt;
  return set_cookie(request, cookie->name, cookie->value);
}

std::optional<std::string> Cookies::token(const net::HttpRequest& request) const {
  const auto cookie = chosen_in(request);
  return cookie ? std::optional(decrypt(cookie->value, page_key(request))) : std::nullopt;
}

std::vector<std::string> Cookies::tokens(const net::HttpRequest& request) const {
  const std::string key = page_key(request);
  std::vector<std::string> all;
  for (const Cookie& cookie : all_in(request)) all.push_back(decrypt(cookie.value, key));
  return all;
}

// Those named as in 1.0.0 come last.
std::vector<Cookies::Cookie> Cookies::all_in(const net::HttpRequest& request) const {
  std::vector<Cookie> all;
  for (const std::string& start : {name_start_, std::string(kOldNameStart)}) {
    for (const auto& pair : split(request.header("cookie"), "; ")) {
      const auto equals = pair.find('=');
      if (pair.starts_with(start)) all.push_back({pair.substr(0, equals), pair.substr(equals + 1)});
    }
  }
  return all;
}

std::optional<Cookies::Cookie> Cookies::chosen_in(const net::HttpRequest& request) const {
  const auto all = all_in(request);
  const auto& query = request.target.query;
  const bool named = query.contains("workspace");
  const std::string workspace = named ? query.at("workspace") : std::string(kMainWorkspace);
  for (const Cookie& cookie : all) {
    if (cookie.name == name_start_ + workspace) return cookie;
    // An old cookie may be another hub's, so it is the default only if this hub has set none.
    const bool old_counts = named || !all.front().name.starts_with(name_start_);
    if (old_counts && cookie.name == kOldNameStart + workspace) return cookie;
  }
  return named || all.empty() ? std::nullopt : std::optional(all.front());
}

}  // namespace spoke::hub
