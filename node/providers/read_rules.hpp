#pragma once

#include <string>
#include <vector>

#include "shared/os/system.hpp"

// What an owner's settings keep an agent CLI from reading unasked. The node reads a file for
// `attach` itself, so it has to apply them. Each CLI has a pattern language of its own; wherever
// they differ, or one rule makes an exception to another, these refuse more than the CLI does.
namespace spoke::node {

struct ReadRule {
  std::string pattern;  // Of absolute paths. `*` and `?` also match a separator.
  std::string source;   // The name of its file.
};

// For a session of this provider in `directory`. It fails if a settings file cannot be understood.
Result<std::vector<ReadRule>> load_read_rules(std::string_view provider, const Path& directory,
                                              const Environment& environment);

// Whether it names the file or a directory above it, in either case of the letters.
bool covers(const ReadRule& rule, const Path& file);

}  // namespace spoke::node
