#include "node/isolation/stand_in.hpp"

#include <algorithm>

namespace spoke::node {
namespace {

// One for each file. No line of a file's own can look like a section's first, as it has a prefix.
std::vector<std::string_view> sections_of(std::string_view patch) {
  std::vector<std::string_view> sections;
  while (!patch.empty()) {
    const auto next = patch.find("\ndiff --git ");
    sections.push_back(patch.substr(0, next == std::string_view::npos ? next : next + 1));
    patch.remove_prefix(sections.back().size());
  }
  return sections;
}

// From its line "index OLD..NEW". A file that is only renamed or given another mode has none.
std::string old_id_in(std::string_view section) {
  constexpr std::string_view kStart = "\nindex ";
  const auto at = section.find(kStart);
  if (at == std::string_view::npos) return "";
  section.remove_prefix(at + kStart.size());
  return std::string(section.substr(0, section.find_first_not_of("0123456789abcdef")));
}

// Two smaller patches, by whether the repository has a file's old version. New files are in
// neither.
struct Parts {
  std::string known;
  std::string unknown;
};

Result<Parts> parts_of(const TemporaryIndex& index, std::string_view patch) {
  const auto sections = sections_of(patch);
  Words ids;
  std::ranges::transform(sections, std::back_inserter(ids), old_id_in);
  SPOKE_TRY(present, index.blobs_among(ids));
  Parts parts;
  for (std::size_t at = 0; at < sections.size(); ++at) {
    if (sections[at].find("\nnew file mode ") != std::string_view::npos) continue;
    (present.contains(ids[at]) ? parts.known : parts.unknown) += sections[at];
  }
  return parts;
}

// Several patches may apply in reverse, as one can be part of another. The right one leaves a tree
// that the most of them fit. Among equals, it is the latest that Spoke applied.
std::string without_agents_edits(const TemporaryIndex& index, const std::string& tree,
                                 const std::vector<ThreadPatch>& patches) {
  std::string best = tree;
  std::pair<std::ptrdiff_t, bool> best_rank{0, false};
  for (const ThreadPatch& patch : patches) {
    const auto bare = index.take_out(tree, patch.text);
    // One that also applies forwards has only matched similar lines, unless Spoke applied it.
    if (!bare || (!patch.was_applied && index.put_in(tree, patch.text))) continue;
    const auto fitting = std::ranges::count_if(patches, [&](const ThreadPatch& each) {
      return index.put_in(*bare, each.text).has_value();
    });
    const std::pair rank(fitting, patch.was_applied);
    if (rank <= best_rank) continue;
    best = *bare;
    best_rank = rank;
  }
  return best;
}

}  // namespace

Result<std::string> stand_in_for_base(const TemporaryIndex& index, const std::string& tree,
                                      const std::vector<ThreadPatch>& patches) {
  TreeFiles files;
  std::vector<ThreadPatch> unknown;
  for (const auto& [text, was_applied] : patches) {
    SPOKE_TRY(parts, parts_of(index, text));
    SPOKE_TRY(known, index.files_before(parts.known));
    files.merge(known);
    unknown.push_back({std::move(parts.unknown), was_applied});
  }
  SPOKE_TRY(own, index.files_of(without_agents_edits(index, tree, unknown)));
  for (const ThreadPatch& patch : unknown) {
    SPOKE_TRY(paths, index.paths_before(patch.text));
    for (const std::string& path : paths) files.emplace(path, own[path]);
  }
  return index.tree_of(files);
}

}  // namespace spoke::node
