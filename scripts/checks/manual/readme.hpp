#pragma once

#include <fmt/core.h>

#include "scripts/checks/manual/source.hpp"
#include "shared/base/text.hpp"

// Tests read their commands from the README, so that it cannot drift from the programs.
namespace spoke::testing {

struct Line {
  std::string command;
  std::string comment;
};

// The lines of the shell examples in some Markdown.
inline std::vector<Line> examples(const std::string& markdown) {
  std::vector<Line> lines;
  bool inside = false;
  for (const std::string& line : split(markdown, "\n")) {
    if (line.starts_with("```")) {
      inside = line == "```sh";
    } else if (inside) {
      const auto comment = std::min(line.find(" # "), line.size());
      lines.push_back({std::string(trim(line.substr(0, comment))),
                       std::string(trim(line.substr(comment), " #"))});
    }
  }
  return lines;
}

inline std::vector<Line> readme_examples(const std::string& heading) {
  const std::string readme = must(read_file(source_path("README.md")));
  const auto start = readme.find(fmt::format("\n## {}\n", heading));
  if (start == std::string::npos) throw std::runtime_error("the README has no " + heading);
  return examples(readme.substr(start, readme.find("\n## ", start + 1) - start));
}

}  // namespace spoke::testing
