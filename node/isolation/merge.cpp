#include "node/isolation/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

TreeFile file_at(const TreeFiles& files, const std::string& path, const TreeFile& otherwise = {}) {
  const auto found = files.find(path);
  return found == files.end() ? otherwise : found->second;
}

// Not a link, a submodule or a file that is not there.
bool has_lines(const TreeFile& file) {
  return file.mode.starts_with("100");
}

Failure conflict_in(const Words& paths) {
  return fail(Errc::conflict, printable_line(fmt::format("{}", fmt::join(paths, ", "))));
}

class Merger {
 public:
  Merger(const TemporaryIndex& index, TreeFiles mine, const std::vector<ThreadChange>& changes)
      : index_(index),
        mine_(std::move(mine)),
        changes_(changes),
        latest_(changes.front().edits),
        base_(latest_.before),
        last_kept_(find_last_kept()) {
    for (const ThreadChange& each : std::span(changes).subspan(1)) {
      // One can also arrive by `git apply`, or in somebody's commit.
      if (&each != last_kept_ && !is_all_there(each.edits)) continue;
      taken_.push_back(&each);
      base_.insert(each.edits.before.begin(), each.edits.before.end());
    }
  }

  Result<Merged> merge_into(const std::string& tree) {
    for (const ThreadChange* each : taken_) {
      for (const auto& [from, to] : each->edits.renames) follow_rename(from, to);
    }
    for (const auto& [from, to] : latest_.renames) {
      if (results_.contains(to)) continue;
      const bool is_gone = !mine_.contains(from) && !mine_.contains(to);
      if (is_gone && !agent_deleted(from)) conflicts_.push_back(from);
      follow_rename(from, mine_.contains(from) ? from : to);
    }
    for (const auto& [path, unused] : base_) {
      if (!results_.contains(path)) merge_file(path, path);
    }
    if (!conflicts_.empty()) return conflict_in(conflicts_);
    // What looks like a rewrite may then be their own edit, made after they threw the change away.
    if (!rewritten_.empty() && has_reverted_a_file()) return conflict_in(rewritten_);
    SPOKE_TRY(merged, with_results(tree));
    return Merged{merged, !rewritten_.empty()};
  }

 private:
  // Nothing if the two conflict.
  std::optional<TreeFile> merge(const TreeFile& ancestor, const TreeFile& mine,
                                const TreeFile& theirs) const {
    if (mine == theirs || theirs == ancestor) return mine;
    if (mine == ancestor || (theirs.id.empty() && mine.id == ancestor.id)) return theirs;
    if (!has_lines(mine) || !has_lines(theirs)) return std::nullopt;
    const std::string& mode = mine.mode == ancestor.mode ? theirs.mode : mine.mode;
    if (mine.id == theirs.id || theirs.id == ancestor.id) return TreeFile{mode, mine.id};
    if (mine.id == ancestor.id) return TreeFile{mode, theirs.id};
    if (!has_lines(ancestor)) return std::nullopt;
    const auto id = index_.merge_lines(ancestor.id, mine.id, theirs.id);
    return id ? std::optional(TreeFile{mode, *id}) : std::nullopt;
  }

  // Whether `file` already has the edit that turns `from` into `to`.
  bool has_edit(const TreeFile& file, const TreeFile& from, const TreeFile& to) const {
    return merge(from, file, to) == file;
  }

  bool is_all_there(const Edits& edits) const {
    return std::ranges::all_of(edits.after, [&](const auto& entry) {
      const auto& [path, after] = entry;
      return has_edit(file_at(mine_, path), edits.before.at(path), after);
    });
  }

  // Whether the person has undone every difference between two changes, as `git reset` does. If
  // `newer` only takes files back, they may have restored those on purpose, so that does not count.
  bool has_gone_back(const Edits& newer, const Edits& older) const {
    TreeFiles base = newer.before;
    base.insert(older.before.begin(), older.before.end());
    bool is_certain = false;
    for (const auto& [path, file] : base) {
      const TreeFile from = file_at(newer.after, path, file);
      const TreeFile to = file_at(older.after, path, file);
      if (!has_edit(file_at(mine_, path), from, to)) return false;
      is_certain = is_certain || (from != to && from != file);
    }
    return is_certain;
  }

  // The latest change that was applied, and not discarded for an older one. Null if there is none.
  const ThreadChange* find_last_kept() const {
    const ThreadChange* kept = nullptr;
    for (const ThreadChange& each : changes_) {
      if (each.was_applied && (kept == nullptr || has_gone_back(kept->edits, each.edits))) {
        kept = &each;
      }
    }
    return kept;
  }

  // Whether the change that the person has kept deletes the file, other than by renaming it.
  bool agent_deleted(const std::string& path) const {
    if (last_kept_ == nullptr) return false;
    const Edits& edits = last_kept_->edits;
    return edits.after.contains(path) && edits.after.at(path).id.empty() &&
           !edits.renames.contains(path);
  }

  // Of the latest change that they have, or of the latest that Spoke applied.
  bool has_reverted_a_file() const {
    const auto is_reverted = [&](const auto& entry) {
      return file_at(mine_, entry.first) == entry.second;
    };
    const auto applied = std::ranges::find_if(changes_, &ThreadChange::was_applied);
    return std::ranges::any_of(taken_.front()->edits.before, is_reverted) ||
           (applied != changes_.end() && std::ranges::any_of(applied->edits.before, is_reverted));
  }

  // The latest version that the person took and has not undone since. If the change `kept` took the
  // older ones out of this file, what looks like them is the person's own.
  TreeFile ancestor_of(const std::string& path, const ThreadChange* kept = nullptr) const {
    TreeFile mine = file_at(mine_, path);
    const TreeFile& base = base_.at(path);
    std::vector<TreeFile> versions;
    versions.reserve(taken_.size() + 1);
    for (const ThreadChange* each : taken_) {
      const TreeFile version = file_at(each->edits.after, path, base);
      if (each == kept && version == base) break;
      versions.push_back(version);
    }
    versions.push_back(base);
    if (contains(versions, mine)) return mine;
    for (auto version = versions.begin(); version + 1 != versions.end(); ++version) {
      const auto went_back_to = [&](const TreeFile& older) {
        return has_edit(mine, *version, older);
      };
      if (std::none_of(version + 1, versions.end(), went_back_to)) return *version;
    }
    return base;
  }

  // If the person has the base's file `from` as `my_path`, their edits of it go to wherever the
  // latest change has that file.
  void follow_rename(const std::string& from, const std::string& my_path) {
    if (!mine_.contains(my_path) || (my_path != from && mine_.contains(from))) return;
    const std::string& path = latest_.renames.contains(from) ? latest_.renames.at(from) : from;
    // The file cannot move if the change reuses its name, or the person has the new one.
    const bool cannot_move = !file_at(latest_.after, my_path).id.empty() || mine_.contains(path);
    if (results_.contains(path) || (my_path != path && cannot_move)) return;
    base_[my_path] = base_.at(from);
    results_[my_path] = {};
    merge_file(my_path, path);
  }

  // The two paths differ for a file that the change renames.
  void merge_file(const std::string& my_path, const std::string& path) {
    const TreeFile mine = file_at(mine_, my_path);
    const TreeFile theirs = file_at(latest_.after, path, base_.at(path));
    results_[path] = mine;
    if (mine == theirs) return;
    const TreeFile ancestor = ancestor_of(my_path, last_kept_);
    // There is nothing to take back from a file that the person has deleted.
    if (mine.id.empty() && ancestor != mine && !latest_.after.contains(path)) return;
    const auto merged = merge(ancestor, mine, theirs);
    if (!merged) return conflicts_.push_back(my_path);
    results_[path] = *merged;
    const TreeFile& base = base_.at(my_path);
    const bool is_rewritten = ancestor != base && !has_edit(*merged, base, theirs);
    const bool is_put_back = ancestor != ancestor_of(my_path);
    if (is_rewritten || is_put_back) rewritten_.push_back(my_path);
  }

  // They go in as a patch, so that git refuses a file where the person has a folder.
  Result<std::string> with_results(const std::string& tree) const {
    TreeFiles before;
    TreeFiles after;
    for (const auto& [path, result] : results_) {
      if (result == file_at(mine_, path)) continue;
      before[path] = file_at(mine_, path);
      after[path] = result;
    }
    if (after.empty()) return tree;
    SPOKE_TRY(from, index_.tree_of(before));
    SPOKE_TRY(to, index_.tree_of(after));
    SPOKE_TRY(patch, index_.patch_between(from, to));
    return index_.put_in(tree, patch);
  }

  const TemporaryIndex& index_;
  TreeFiles mine_;
  const std::vector<ThreadChange>& changes_;
  const Edits& latest_;
  TreeFiles base_;  // Of each file that the latest or a taken change touches.
  const ThreadChange* last_kept_;
  std::vector<const ThreadChange*> taken_;  // The latest first.
  TreeFiles results_;
  Words conflicts_;
  Words rewritten_;
};

}  // namespace

Result<Merged> merge_change(const TemporaryIndex& index, const std::string& tree,
                            const std::vector<ThreadChange>& changes) {
  SPOKE_TRY(mine, index.files_of(tree));
  return Merger(index, std::move(mine), changes).merge_into(tree);
}

}  // namespace spoke::node
