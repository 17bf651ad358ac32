#include "node/runs/images.hpp"

#include <array>
#include <fstream>

namespace spoke::node {
namespace {

// Empty for any other kind of file.
std::string image_type_of(const Path& file) {
  std::array<char, 16> bytes{};
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size())) return "";
  const std::string_view head(bytes.data(), bytes.size());
  if (head.starts_with("\x89PNG\r\n\x1A\n")) return "image/png";
  if (head.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (head.starts_with("GIF87a") || head.starts_with("GIF89a")) return "image/gif";
  if (head.starts_with("RIFF") && head.substr(8, 4) == "WEBP") return "image/webp";
  return "";
}

}  // namespace

std::vector<PromptImage> find_images(const std::vector<std::string>& files) {
  std::vector<PromptImage> images;
  std::uintmax_t total = 0;
  for (const std::string& file : files) {
    if (images.size() == kMostImages) break;
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error || size > kLargestImage || total + size > kMostImageBytes) continue;
    std::string type = image_type_of(file);
    if (type.empty()) continue;
    total += size;
    images.push_back({file, std::move(type)});
  }
  return images;
}

}  // namespace spoke::node
