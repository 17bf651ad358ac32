#pragma once

#include "node/providers/provider.hpp"

namespace spoke::node {

// In base64, one image stays under the 5 MB that models take, and all of them under the longest
// line that a provider may print when it repeats the prompt.
inline constexpr std::size_t kMostImages = 8;
inline constexpr std::uintmax_t kLargestImage = 3584 * kKiB;
inline constexpr std::uintmax_t kMostImageBytes = 10 * kMiB;

// Those of the files that are PNG, JPEG, GIF or WebP by their first bytes, within the limits.
std::vector<PromptImage> find_images(const std::vector<std::string>& files);

}  // namespace spoke::node
