#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spoke {

inline constexpr std::string_view kEveryone = "all";

// The handles that Markdown text mentions, in lower case, each once, in order. Code, addresses,
// links, package names and an escaped \@ mention nobody.
std::vector<std::string> find_mentions(std::string_view text);

}  // namespace spoke
