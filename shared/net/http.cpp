#include "shared/net/http.hpp"

#include "shared/base/text.hpp"

namespace spoke::net {

std::string HttpRequest::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

std::optional<std::string> HttpRequest::bearer_token() const {
  const auto words = split(header("authorization"), " ");
  if (words.size() != 2 || lower_ascii(words[0]) != "bearer") return std::nullopt;
  return words[1];
}

std::optional<std::string> HttpRequest::cookie(const std::string& name) const {
  for (const auto& pair : split(header("cookie"), "; ")) {
    if (pair.starts_with(name + "=")) return pair.substr(name.size() + 1);
  }
  return std::nullopt;
}

}  // namespace spoke::net
