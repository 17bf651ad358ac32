#include "node/isolation/temporary_index.hpp"

#include <fmt/format.h>

#include "node/isolation/patch.hpp"
#include "shared/base/id.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

constexpr const char* kIndexName = "index";

TreeFile tree_file(const std::string& mode, const std::string& id) {
  return mode == "000000" ? TreeFile{} : TreeFile{mode, id};
}

}  // namespace

TemporaryIndex::TemporaryIndex(const Git& git, const Path& git_directory)
    : folder_(git_directory / new_id("spoke-index")),
      git_(git.with("GIT_INDEX_FILE", (folder_ / kIndexName).string())) {
  std::error_code ignored;  // Git then says that it cannot write the index.
  std::filesystem::create_directory(folder_, ignored);
}

TemporaryIndex::~TemporaryIndex() {
  remove_tree(folder_);
}

Result<Words> TemporaryIndex::paths_after(const std::string& patch, const char* direction) const {
  if (patch.empty()) return Words();
  SPOKE_TRY(counts,
            git_.list({"apply", "--whitespace=nowarn", "--numstat", "-z", direction}, patch));
  return paths_in(counts);
}

Result<Words> TemporaryIndex::paths_before(const std::string& patch) const {
  return paths_after(patch, "--reverse");
}

Result<std::set<std::string>> TemporaryIndex::paths_in_patch(const std::string& patch) const {
  SPOKE_TRY(before, paths_before(patch));
  SPOKE_TRY(after, paths_after(patch, "--no-reverse"));
  std::set<std::string> both(before.begin(), before.end());
  both.insert(after.begin(), after.end());
  return both;
}

Result<std::string> TemporaryIndex::local_tree(const std::set<std::string>& touched) const {
  const bool has_head = git_.has_commit("HEAD");
  SPOKE_CHECK(git_.run({"read-tree", has_head ? "HEAD" : "--empty"}));
  if (has_head) SPOKE_CHECK(leave_out_submodules(touched));
  add_to_index({touched.begin(), touched.end()});
  return git_.line({"write-tree"});
}

// A submodule that holds one of the files has to count as a plain folder.
Result<> TemporaryIndex::leave_out_submodules(const std::set<std::string>& touched) const {
  SPOKE_TRY(submodules, submodules_in(git_, "HEAD"));
  for (const auto& [path, commit] : submodules) {
    const auto first = touched.lower_bound(path + "/");
    if (first == touched.end() || !first->starts_with(path + "/")) continue;
    SPOKE_CHECK(git_.run({"update-index", "--force-remove", "--", path}));
  }
  return {};
}

// Git refuses a whole list for one bad path, such as a directory. Halving the list finds it, and
// it is left out: the patch then fails if it needs that path.
void TemporaryIndex::add_to_index(const Words& paths) const {
  const Words update{"update-index", "--add", "--remove", "--replace", "-z", "--stdin"};
  if (git_.run(update, nul_separated(paths)) || paths.size() < 2) return;
  const auto middle = paths.begin() + std::ssize(paths) / 2;
  add_to_index({paths.begin(), middle});
  add_to_index({middle, paths.end()});
}

// An entry is "MODE TYPE ID\tPATH".
Result<TreeFiles> TemporaryIndex::files_of(const std::string& tree) const {
  SPOKE_TRY(entries, git_.list({"ls-tree", "-r", "-z", tree}));
  TreeFiles files;
  for (const std::string& entry : entries) {
    const auto tab = entry.find('\t');
    const Words words = split(entry.substr(0, tab), " ");
    files[entry.substr(tab + 1)] = {words.at(0), words.at(2)};
  }
  return files;
}

Result<std::string> TemporaryIndex::tree_of(const TreeFiles& files) const {
  Words entries;
  for (const auto& [path, file] : files) {
    if (!file.id.empty()) entries.push_back(fmt::format("{} {}\t{}", file.mode, file.id, path));
  }
  SPOKE_CHECK(git_.run({"read-tree", "--empty"}));
  SPOKE_CHECK(git_.run({"update-index", "-z", "--index-info"}, nul_separated(entries)));
  return git_.line({"write-tree"});
}

Result<Words> TemporaryIndex::paths_between(const std::string& from, const std::string& to) const {
  return git_.list({"diff-tree", "-r", "--name-only", "-z", from, to});
}

Result<std::string> TemporaryIndex::patch_between(const std::string& from,
                                                  const std::string& to) const {
  return git_.run({"diff-tree", "-r", "--patch", "--binary", from, to});
}

Result<std::string> TemporaryIndex::put_in(const std::string& tree,
                                           const std::string& patch) const {
  return apply(tree, patch, "--no-reverse");
}

Result<std::string> TemporaryIndex::take_out(const std::string& tree,
                                             const std::string& patch) const {
  return apply(tree, patch, "--reverse");
}

Result<std::string> TemporaryIndex::apply(const std::string& tree, const std::string& patch,
                                          const char* direction) const {
  if (patch.empty()) return tree;
  SPOKE_CHECK(git_.run({"read-tree", tree}));
  SPOKE_CHECK(git_.run(
      {"apply", "--cached", "--whitespace=nowarn", "--no-ignore-whitespace", direction}, patch));
  return git_.line({"write-tree"});
}

// Git answers each line with the object's type, or with the line and "missing".
Result<std::set<std::string>> TemporaryIndex::blobs_among(const Words& ids) const {
  SPOKE_TRY(answers, git_.run({"cat-file", "--batch-check=%(objecttype)"},
                              fmt::format("{}\n", fmt::join(ids, "\n"))));
  const Words types = split(answers, "\n");
  std::set<std::string> blobs;
  for (std::size_t at = 0; at < ids.size(); ++at) {
    if (types.at(at) == "blob") blobs.insert(ids[at]);
  }
  return blobs;
}

Result<TreeFiles> TemporaryIndex::files_before(const std::string& patch) const {
  if (patch.empty()) return TreeFiles();
  SPOKE_CHECK(git_.run(
      {"apply", "--whitespace=nowarn", "--build-fake-ancestor", (folder_ / kIndexName).string()},
      patch));
  SPOKE_TRY(tree, git_.line({"write-tree"}));
  return files_of(tree);
}

// An entry is ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", its path and, for a rename, its new path.
Result<Edits> TemporaryIndex::edits_on(const std::string& tree, const std::string& patch) const {
  SPOKE_TRY(patched, put_in(tree, patch));
  SPOKE_TRY(words, git_.list({"diff-tree", "-r", "--raw", "--find-renames", "-z", tree, patched}));
  Edits edits;
  for (std::size_t at = 0; at < words.size();) {
    const Words entry = split(words.at(at++).substr(1), " ");
    const std::string& from = words.at(at++);
    const std::string& to = entry.at(4).starts_with('R') ? words.at(at++) : from;
    edits.before[to] = edits.after[from] = {};
    edits.before[from] = tree_file(entry.at(0), entry.at(2));
    edits.after[to] = tree_file(entry.at(1), entry.at(3));
    if (from != to) edits.renames[from] = to;
  }
  return edits;
}

Result<std::string> TemporaryIndex::merge_lines(const std::string& ancestor,
                                                const std::string& mine,
                                                const std::string& theirs) const {
  Words merge{"merge-file", "--stdout", "--quiet"};
  for (const std::string& id : {mine, ancestor, theirs}) {
    SPOKE_TRY(bytes, git_.run({"cat-file", "blob", id}));
    SPOKE_CHECK(write_file(folder_ / id, bytes));
    merge.push_back((folder_ / id).string());
  }
  SPOKE_TRY(merged, git_.run(merge));
  return git_.line({"hash-object", "-w", "--no-filters", "--stdin"}, merged);
}

Result<> TemporaryIndex::check_has_no_filter(const std::string& tree, const Words& files) const {
  SPOKE_CHECK(git_.run({"read-tree", tree}));
  for (const char* from : {"--no-cached", "--cached"}) {
    // In a sparse clone, git would pass over the attributes of the folders that it leaves out.
    SPOKE_TRY(words, git_.list({"-c", "core.sparseCheckout=false", "check-attr", from, "-z",
                                "--stdin", "filter"},
                               nul_separated(files)));
    // An entry is three words: the path, the attribute and its value.
    for (std::size_t at = 0; at + 2 < words.size(); at += 3) {
      const std::string& filter = words[at + 2];
      if (filter == "unspecified" || filter == "unset") continue;
      return fail(Errc::conflict,
                  printable_line(fmt::format(
                      "{} has the git filter `{}`, which --branch cannot run", words[at], filter)),
                  "apply the change without --branch, and commit it yourself");
    }
  }
  return {};
}

}  // namespace spoke::node
