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

  // Of a renamed file, both.
  Result<std::set<std::string>> paths_in_patch(const std::string& patch) const;

  // HEAD, with the work tree's version of each of these files.
  Result<std::string> local_tree(const std::set<std::string>& touched) const;

  Result<TreeFiles> files_of(const std::string& tree) const;
  Result<std::string> tree_of(const TreeFiles& files) const;

  Result<Words> paths_between(const std::string& from, const std::string& to) const;
  Result<std::string> patch_between(const std::string& from, const std::string& to) const;

  // Each gives the new tree. The patch's lines must be there, though maybe at other numbers.
  Result<std::string> put_in(const std::string& tree, const std::string& patch) const;
  Result<std::string> take_out(const std::string& tree, const std::string& patch) const;

  Result<Edits> edits_on(const std::string& tree, const std::string& patch) const;

  // Those of the ids that name a blob in this repository.
  Result<std::set<std::string>> blobs_among(const Words& ids) const;

  // The files that the patch was made from. It fails unless the repository has each of them.
  Result<TreeFiles> files_before(const std::string& patch) const;

  // Of a renamed file, the old path.
  Result<Words> paths_before(const std::string& patch) const;

  // Merges three blobs line by line, and gives the new blob. No merge driver has a say, since one
  // could drop or refuse an edit.
  Result<std::string> merge_lines(const std::string& ancestor, const std::string& mine,
                                  const std::string& theirs) const;

  // A commit that is made from a patch passes through no filter, so it would hold a git-crypt file
  // unencrypted. The work tree's attributes count, and so do those of `tree`.
  Result<> check_has_no_filter(const std::string& tree, const Words& files) const;

 private:
  void add_to_index(const Words& paths) const;
  Result<Words> paths_after(const std::string& patch, const char* direction) const;
  Result<> leave_out_submodules(const std::set<std::string>& touched) const;
  Result<std::string> apply(const std::string& tree, const std::string& patch,
                            const char* direction) const;

  Path folder_;
  Git git_;
};

}  // namespace spoke::node
