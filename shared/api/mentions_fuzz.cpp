#include "shared/api/mentions.hpp"

#include <algorithm>

#include "shared/base/handle.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

namespace spoke {
namespace {

using testing::require;

void check(std::string_view bytes) {
  const std::string text = to_text(bytes);
  const auto handles = find_mentions(text);
  const std::string lower = lower_ascii(text);
  for (const std::string& handle : handles) {
    require(!handle.empty() && handle.size() <= kLongestHandle &&
                std::ranges::all_of(handle, is_handle_character),
            "a mention is a handle");
    require(lower.find("@" + handle) != std::string::npos, "a mention is in the text");
    require(std::ranges::count(handles, handle) == 1, "each is listed once");
  }
  const auto asked = find_mentions("@first\n\n" + text);
  require(!asked.empty() && asked[0] == "first", "nothing that follows hides a mention");
  if (text.find("~~~") != std::string::npos) return;
  require(find_mentions("~~~\n" + text).empty(), "nothing in code is a mention");
}

}  // namespace
}  // namespace spoke

SPOKE_FUZZ(spoke::check)
