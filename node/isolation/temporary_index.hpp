#pragma once

#include <map>
#include <set>

#include "node/isolation/git.hpp"

namespace spoke::node {

// A file as a git tree records it. One that is not there has neither mode nor id.
struct TreeFile {
  std::string mode;
  std::string id;
  bool operator==(const TreeFile&) const = default;
};
using TreeFiles = std::map<std::string, TreeFile>;  // By path.

// What a patch does. `before` and `after` have the same paths.
struct Edits {
  TreeFiles before;
  TreeFiles after;
  std::map<std::string, std::string> renames;  // From the old path to the new.
};

// A git index beside the repository's own, in which trees are made and patches are tried out.
// Nothing here changes the person's files, index or branches.
class TemporaryIndex {
 public:
  TemporaryIndex(const Git& git, const Path& git_directory);
  TemporaryIndex(const TemporaryIndex&) = delete;
  TemporaryIndex& operator=(const TemporaryIndex&) = delete;
  ~TemporaryIndex();

  Result<std::set<std::string>> paths_in_patches(const std::string& latest,
                                                 const Words& earlier) const;

  // HEAD, with the work tree's version of each of these files.
  Result<std::string> local_tree(const std::set<std::string>& touched) const;

  Result<TreeFiles> files_of(const std::string& tree) const;
  Result<std::string> tree_of(const TreeFiles& files) const;

  Result<Words> paths_between(const std::string& from, const std::string& to) const;
  Result<std::string> patch_between(const std::string& from, const std::string& to) const;

  // Each gives the new tree. The patch's lines must be there, though maybe at other numbers.
  Result<std::string> put_in(const std::string& tree, const std::string& patch) const;
  Result<std::string> take_out(const std::string& tree, const std::string& patch) const;

  // It fails unless the repository has the files that the patch was made from. They come from the
  // commit `base`, or else by their ids. A patch has no id for a file that it only renames, so that
  // one is taken from `tree`.
  Result<Edits> edits_of(const std::string& patch, const std::string& base,
                         const std::string& tree) const;

  // Merges three blobs line by line, and gives the new blob. No merge driver has a say, since one
  // could drop or refuse an edit.
  Result<std::string> merge_lines(const std::string& ancestor, const std::string& mine,
                                  const std::string& theirs) const;

  // A commit that is made from a patch passes through no filter, so it would hold a git-crypt file
  // unencrypted. The work tree's attributes count, and so do those of `tree`.
  Result<> check_has_no_filter(const std::string& tree, const Words& files) const;

 private:
  void add_to_index(const Words& paths) const;
  Result<> add_paths(const std::string& patch, std::set<std::string>& touched) const;
  Result<std::string> apply(const std::string& tree, const std::string& patch,
                            const char* direction) const;
  Result<Edits> edits_on(const std::string& tree, const std::string& patch) const;

  Path folder_;
  Git git_;
};

}  // namespace spoke::node
