#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "shared/base/error.hpp"
#include "shared/base/sizes.hpp"

// Use these in place of Json::parse and dump: they bound nesting, which would otherwise overflow
// the stack, and they keep the parser's and printer's templates in one source file.
namespace spoke {

using Json = nlohmann::json;

inline constexpr std::int64_t kMaxReplyDepth = 256;

// Three bytes of `{},` take eighty once they are parsed, so a limit on bytes is not enough.
Result<> check_json_values(std::string_view text, std::int64_t most);

// The outermost `wrapping` levels do not count.
Result<> check_json_depth(std::string_view text, std::int64_t max_depth, std::int64_t wrapping = 0);
Result<Json> parse_json(std::string_view text, std::int64_t max_depth = kMaxReplyDepth,
                        std::int64_t wrapping = 0);

// For what this program wrote itself. It throws if that is damaged.
Json parse_own_json(std::string_view text);

// Invalid UTF-8 becomes U+FFFD.
std::string dump_json(const Json& value, int indent = -1);

}  // namespace spoke
