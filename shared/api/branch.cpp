#include "shared/api/branch.hpp"

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace spoke {

Result<> check_branch_name(std::string_view field, std::string_view name) {
  constexpr std::size_t kLongestBranch = 255;
  const bool is_plain = !name.empty() && name.size() <= kLongestBranch && !name.starts_with('-') &&
                        printable_line(name) == name &&
                        name.find_first_of(" \t~^:?*[\\`") == std::string_view::npos &&
                        name.find("..") == std::string_view::npos &&
                        name.find("@{") == std::string_view::npos;
  if (is_plain) return {};
  return fail(Errc::invalid_request,
              fmt::format("`{}` must be the name of a branch, such as main", field));
}

}  // namespace spoke
