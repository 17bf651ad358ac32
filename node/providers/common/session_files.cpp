#include "node/providers/common/session_files.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "shared/base/text.hpp"

namespace spoke::node {

std::string find_in_first_lines(const Path& file,
                                const std::function<std::string(JsonView)>& pick) {
  std::string head(2 * kMiB, '\0');
  std::ifstream in(file, std::ios::binary);
  in.read(head.data(), static_cast<std::streamsize>(head.size()));
  head.resize(static_cast<std::size_t>(in.gcount()));
  for (const std::string& line : split(head, "\n")) {
    const auto record = parse_json(line);
    if (!record) continue;
    if (std::string found = pick(JsonView(*record)); !found.empty()) return found;
  }
  return "";
}

}  // namespace spoke::node
