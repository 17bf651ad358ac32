#include "shared/protocol/artifacts.hpp"

#include "shared/protocol/lists.hpp"
#include "shared/protocol/text.hpp"

namespace spoke {
namespace {

constexpr std::size_t kLongestFileName = 100;

bool is_plain(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
         c == '-';
}

bool is_windows_device(const std::string& name) {
  std::string stem = lower_ascii(name.substr(0, name.find('.')));
  if (stem.size() == 4 && stem.back() >= '0' && stem.back() <= '9') stem.back() = '#';
  return contains(split("con prn aux nul com# lpt#", " "), stem);
}

}  // namespace

Result<> check_artifact_size(std::int64_t size, const InputLimits& limits) {
  if (size <= limits.artifact_bytes) return {};
  return fail(Errc::too_large,
              "the file is over the limit of " + format_bytes(limits.artifact_bytes));
}

std::string safe_file_name(std::string_view name) {
  std::string safe;
  for (const char c : name.substr(name.find_last_of("/\\") + 1)) {
    if (is_plain(c) || !safe.ends_with('_')) safe += is_plain(c) ? c : '_';
  }
  // The end is kept, because it says what kind of file this is.
  if (safe.size() > kLongestFileName) safe.erase(0, safe.size() - kLongestFileName);
  safe = std::string(trim(safe, ".-"));
  if (safe.empty()) return "file";
  return is_windows_device(safe) ? "_" + safe : safe;
}

}  // namespace spoke
