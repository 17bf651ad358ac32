#include "node/isolation/patch.hpp"

#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// Each line is the name of a changed file, which a run chooses.
namespace spoke::node {
namespace {

using testing::require;

void check(std::string_view input) {
  const auto names = split(input, "\n");
  std::vector<std::string> counts;
  counts.reserve(names.size());
  for (const std::string& name : names) counts.push_back("2\t1\t" + name);
  const Change change = summarise(counts, "base");
  require(paths_in(counts) == names, "each path comes back as it was");
  require(change.file_count == std::ssize(names) && change.added == 2 * std::ssize(names),
          "no name alters the counts");
  require(change.files.size() <= kMostListedFiles, "the list is bounded");
  for (const std::string& file : change.files) {
    require(is_utf8(file) && file.size() <= kLongestListedFile, "the hub would take each name");
  }
}

}  // namespace
}  // namespace spoke::node

SPOKE_FUZZ(spoke::node::check)
