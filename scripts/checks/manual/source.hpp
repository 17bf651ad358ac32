#pragma once

#include <map>
#include <string>

#include "shared/os/files.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

inline std::string source_path(const std::string& name) {
  return Path(SPOKE_SOURCE) / name;
}

// A file of the checkout as a user would adapt it. Each text to replace must be there, once.
inline std::string adapted(const std::string& name,
                           const std::map<std::string, std::string>& changes) {
  std::string text = must(read_file(source_path(name)));
  for (const auto& [from, to] : changes) {
    const auto at = text.find(from);
    if (at == std::string::npos || at != text.rfind(from)) {
      throw std::runtime_error("the example does not have this once: " + from);
    }
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace spoke::testing
