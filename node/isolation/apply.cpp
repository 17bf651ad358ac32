#include "node/isolation/apply.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "node/isolation/backup.hpp"
#include "node/isolation/patch.hpp"
#include "node/isolation/paths.hpp"
#include "shared/base/id.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

// An empty file, by which a repository remembers that it has taken this patch.
Path mark_of(const Path& git_directory, const std::string& patch) {
  return git_directory / "spoke-applied" / digest(patch);
}

Words without(Words all, const Words& some) {
  const std::set<std::string> left_out(some.begin(), some.end());
  std::erase_if(all, [&](const std::string& each) { return left_out.contains(each); });
  return all;
}

// A git index beside the repository's own, in which patches are tried out.
class TemporaryIndex {
 public:
  TemporaryIndex(const Git& git, const Path& git_directory)
      : git_directory_(git_directory),
        index_(git_directory / new_id("spoke-index")),
        git_(git.with("GIT_INDEX_FILE", index_.string())) {}
  TemporaryIndex(const TemporaryIndex&) = delete;
  TemporaryIndex& operator=(const TemporaryIndex&) = delete;
  ~TemporaryIndex() { remove_tree(index_); }

  Result<std::set<std::string>> paths_in_patches(const std::string& latest,
                                                 const Words& earlier) const {
    std::set<std::string> touched;
    SPOKE_CHECK(add_paths(latest, touched));
    for (const std::string& patch : earlier) SPOKE_CHECK(add_paths(patch, touched));
    return touched;
  }

  // HEAD, with the work tree's version of each of these files.
  Result<std::string> local_tree(const std::set<std::string>& touched) const {
    SPOKE_CHECK(git_.run({"read-tree", git_.has_commit("HEAD") ? "HEAD" : "--empty"}));
    add_to_index({touched.begin(), touched.end()});
    return git_.line({"write-tree"});
  }

  // The tree with the latest change in it. An exact fit comes before a merge.
  Result<std::string> changed(const std::string& tree, const Patches& patches) const {
    for (const std::string& earlier : patches.earlier) {
      if (auto result = attempt(tree, &earlier, &patches.latest, false)) return result;
    }
    const bool is_there = attempt(tree, &patches.latest, nullptr, false).has_value();
    auto exact = attempt(tree, nullptr, &patches.latest, false);
    if (is_there && !exact) return tree;
    if ((exact && patches.earlier.empty()) || !git_.has_commit(patches.base)) return exact;
    SPOKE_TRY(bare, without_agents_files(tree, patches));
    if (auto result = attempt(bare, nullptr, &patches.latest, false)) return result;
    for (const std::string& earlier : patches.earlier) {
      // Taking it out by a merge needs its versions of the files, which this stores.
      if (!attempt(patches.base, nullptr, &earlier, false)) continue;
      if (auto result = attempt(tree, &earlier, &patches.latest, true)) return result;
    }
    auto merged = attempt(bare, nullptr, &patches.latest, true);
    return merged ? merged : exact;
  }

  // For a person who took an earlier change, and then rewrote some of its lines. It fails if any
  // file of that change is as in the base, since they may then have discarded all of it.
  Result<std::string> with_only_what_is_new(const std::string& tree, const Patches& patches) const {
    const Words taken = taken_before(patches);
    if (taken.empty()) return fail(Errc::conflict, "no earlier change was taken");
    SPOKE_TRY(then, attempt(patches.base, nullptr, &taken.front(), false));
    SPOKE_TRY(touched, paths_between(patches.base, then));
    SPOKE_TRY(different, paths_between(patches.base, tree));
    if (!without(touched, different).empty()) return fail(Errc::conflict, "it is not all there");
    SPOKE_TRY(now, attempt(patches.base, nullptr, &patches.latest, false));
    SPOKE_TRY(rest, patch_between(then, now));
    return attempt(tree, nullptr, &rest, true);
  }

  // A commit that is made from a patch passes through no filter, so it would hold a git-crypt file
  // unencrypted. The work tree's attributes count, and so do those of `tree`.
  Result<> check_has_no_filter(const std::string& tree, const Words& files) const {
    SPOKE_CHECK(git_.run({"read-tree", tree}));
    SPOKE_TRY(filters, attribute_of(files, "filter"));
    for (const auto& [path, filter] : filters) {
      if (filter == "unset") continue;
      return fail(Errc::conflict,
                  printable_line(fmt::format(
                      "{} has the git filter `{}`, which --branch cannot run", path, filter)),
                  "apply the change without --branch, and commit it yourself");
    }
    return {};
  }

  Result<Words> paths_between(const std::string& from, const std::string& to) const {
    return git_.list({"diff-tree", "-r", "--name-only", "-z", from, to});
  }

  Result<std::string> patch_between(const std::string& from, const std::string& to) const {
    return git_.run({"diff-tree", "-r", "--patch", "--binary", from, to});
  }

  // The earlier changes that this repository has taken, the latest first. Its files cannot tell
  // those from the person's own edits.
  Words taken_before(const Patches& patches) const {
    Words taken = patches.earlier;
    std::erase_if(taken, [this](const std::string& patch) {
      return !path_exists(mark_of(git_directory_, patch));
    });
    return taken;
  }

 private:
  // Each of the files that has the attribute, by the work tree or by this index, with its value.
  Result<std::multimap<std::string, std::string>> attribute_of(const Words& files,
                                                               const char* name) const {
    std::multimap<std::string, std::string> values;
    for (const char* from : {"--no-cached", "--cached"}) {
      // In a sparse clone, git would pass over the attributes of the folders that it leaves out.
      SPOKE_TRY(words, git_.list({"-c", "core.sparseCheckout=false", "check-attr", from, "-z",
                                  "--stdin", name},
                                 nul_separated(files)));
      // An entry is three words: the path, the attribute and its value.
      for (std::size_t at = 0; at + 2 < words.size(); at += 3) {
        if (words[at + 2] != "unspecified") values.emplace(words[at], words[at + 2]);
      }
    }
    return values;
  }

  // For a person who kept only some files of a change. Each file that is exactly as one of the
  // thread's changes left it goes back to how it is in the base.
  Result<std::string> without_agents_files(const std::string& tree, const Patches& patches) const {
    Words kept;
    Words all = taken_before(patches);
    all.push_back(patches.latest);
    for (const std::string& patch : all) {
      const auto version = attempt(patches.base, nullptr, &patch, false);
      if (!version) continue;
      SPOKE_TRY(touched, paths_between(patches.base, *version));
      SPOKE_TRY(different, paths_between(*version, tree));
      for (const std::string& path : without(touched, different)) {
        // Resetting a file that has become a folder would empty that folder.
        const auto is_inside = [&](const std::string& each) {
          return each.starts_with(path + "/");
        };
        if (std::ranges::none_of(different, is_inside)) kept.push_back(path);
      }
    }
    if (kept.empty()) return tree;
    SPOKE_CHECK(git_.run({"read-tree", tree}));
    SPOKE_CHECK(git_.run({"--literal-pathspecs", "reset", "--quiet", "--pathspec-from-file=-",
                          "--pathspec-file-nul", patches.base},
                         nul_separated(kept)));
    return git_.line({"write-tree"});
  }

  // Git refuses a whole list for one bad path, such as a directory. Halving the list finds it, and
  // it is left out: the patch then fails if it needs that path.
  void add_to_index(const Words& paths) const {
    const Words update{"update-index", "--add", "--remove", "--replace", "-z", "--stdin"};
    if (git_.run(update, nul_separated(paths)) || paths.size() < 2) return;
    const auto middle = paths.begin() + std::ssize(paths) / 2;
    add_to_index({paths.begin(), middle});
    add_to_index({middle, paths.end()});
  }

  Result<> add_paths(const std::string& patch, std::set<std::string>& touched) const {
    // Each direction names one side of a rename.
    for (const char* direction : {"--no-reverse", "--reverse"}) {
      SPOKE_TRY(counts,
                git_.list({"apply", "--whitespace=nowarn", "--numstat", "-z", direction}, patch));
      for (std::string& path : paths_in(counts)) touched.insert(std::move(path));
    }
    return {};
  }

  Result<std::string> attempt(const std::string& tree, const std::string* take_out,
                              const std::string* put_in, bool merging) const {
    SPOKE_CHECK(git_.run({"read-tree", tree}));
    if (take_out) SPOKE_CHECK(apply(*take_out, "--reverse", merging));
    if (put_in) SPOKE_CHECK(apply(*put_in, "--no-reverse", merging));
    return git_.line({"write-tree"});
  }

  // Without `merging`, the patch's lines must be there. It is merged even then, if git has the
  // files that it was made from, because those lines may also stand in another place. A file
  // with a `merge` attribute prevents that, since its driver could drop or refuse the edit.
  Result<> apply(const std::string& patch, const char* direction, bool merging) const {
    const auto run = [&](const char* how) {
      return git_.run(
          {"apply", "--cached", "--whitespace=nowarn", "--no-ignore-whitespace", direction, how},
          patch);
    };
    if (!merging) {
      SPOKE_CHECK(run("--check"));
      SPOKE_TRY(paths, paths_in_patches(patch, {}));
      SPOKE_TRY(drivers, attribute_of({paths.begin(), paths.end()}, "merge"));
      merging = drivers.empty();
    }
    SPOKE_CHECK(run(merging ? "--3way" : "--no-3way"));
    return {};
  }

  Path git_directory_;
  Path index_;
  Git git_;
};

struct Repository {
  Git git;
  Path root;
  Path git_directory;
};

Result<Repository> repository_at(const Path& directory, const Environment& environment) {
  const Git here = Git::of_user(directory, environment);
  auto top = here.line({"rev-parse", "--show-toplevel"});
  if (!top && !top.error().hint) top.error().hint = "run this in your clone of the project";
  SPOKE_CHECK(top);
  SPOKE_TRY(git_directory, here.line({"rev-parse", "--absolute-git-dir"}));
  return Repository{Git::of_user(*top, environment), *top, git_directory};
}

// A file that a sparse checkout leaves out would be taken for deleted. `ls-files -t` tags it "S".
Result<> check_are_checked_out(const Repository& repository, const std::set<std::string>& paths) {
  SPOKE_TRY(tagged, repository.git.list({"ls-files", "-t", "-z"}));
  for (const std::string& entry : tagged) {
    const std::string path = entry.substr(2);
    if (!entry.starts_with("S ") || !paths.contains(path) || path_exists(repository.root / path)) {
      continue;
    }
    return fail(Errc::conflict,
                printable_line(path) + " is outside your sparse checkout, so nothing was changed",
                "add its folder with `git sparse-checkout add`, or use --branch NAME");
  }
  return {};
}

Failure does_not_fit(const Git& git, const Patches& patches, const Error& cause) {
  std::string details;
  for (std::string_view line : split(cause.message, "\n")) {
    if (line.starts_with("error: ")) line.remove_prefix(line.find(' ') + 1);
    details += fmt::format("{}{}", details.empty() ? "" : "; ", line);
  }
  return fail(
      Errc::conflict,
      fmt::format("the change conflicts with your files, so nothing was changed: {}", details),
      git.has_commit(patches.base)
          ? "add --branch NAME to get it as a commit that you can merge"
          : fmt::format("it was made on commit {}, which this clone lacks: fetch that, or "
                        "ask the agent's owner to push it",
                        patches.base));
}

// Git removes every file that it will write, and stops at the first that it then cannot make, as
// when a file of the person's is in the way. Line ends are converted only if the files need that.
Result<> write_whole(const Repository& repository, const Words& files, const std::string& patch) {
  Words apply{"-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "--check"};
  if (!repository.git.run(apply, patch)) apply.erase(apply.begin(), apply.begin() + 2);
  apply.pop_back();
  const Path store = repository.git_directory / new_id("spoke-backup");
  try {
    const Backup backup(repository.root, files, store);
    const auto written = repository.git.run(apply, patch);
    if (!written) backup.restore();
    backup.discard();
    SPOKE_CHECK(written);
    return {};
  } catch (const std::filesystem::filesystem_error& error) {
    return fail(Errc::unavailable, fmt::format("cannot apply the change: {}", error.what()),
                "check `git status`; the copies of your files are in " + store.string());
  }
}

Applied applied_to(Words files) {
  Applied applied{.files = std::move(files)};
  std::ranges::copy_if(applied.files, std::back_inserter(applied.autorun), is_autorun);
  return applied;
}

}  // namespace

Result<Applied> apply_to_work_tree(const Path& directory, const Environment& environment,
                                   const Patches& patches) {
  SPOKE_TRY(repository, repository_at(directory, environment));
  const TemporaryIndex index(repository.git, repository.git_directory);
  SPOKE_TRY(needed, index.paths_in_patches(patches.latest, index.taken_before(patches)));
  SPOKE_CHECK(check_are_checked_out(repository, needed));
  SPOKE_TRY(touched, index.paths_in_patches(patches.latest, patches.earlier));
  SPOKE_TRY(before, index.local_tree(touched));
  const auto whole = index.changed(before, patches);
  const auto after = whole ? whole : index.with_only_what_is_new(before, patches);
  if (!after) return does_not_fit(repository.git, patches, whole.error());
  SPOKE_TRY(files, index.paths_between(before, *after));
  if (files.empty()) return Applied{.only_new = !whole};
  SPOKE_TRY(rest, index.patch_between(before, *after));
  const auto written = write_whole(repository, files, rest);
  if (!written && written.error().code != Errc::conflict) return fail(written.error());
  if (!written) return does_not_fit(repository.git, patches, written.error());
  // The files have changed, so a failure here is no failure to apply.
  const Path mark = mark_of(repository.git_directory, patches.latest);
  std::error_code ignored;
  std::filesystem::create_directory(mark.parent_path(), ignored);
  std::ignore = write_file(mark, "");
  Applied applied = applied_to(std::move(files));
  applied.only_new = !whole;
  return applied;
}

Result<Applied> apply_to_branch(const Path& directory, const Environment& environment,
                                const Patches& patches, const NewBranch& branch) {
  SPOKE_TRY(repository, repository_at(directory, environment));
  const Git& git = repository.git;
  const std::string ref = "refs/heads/" + branch.name;
  if (branch.name.starts_with('-') || !git.run({"check-ref-format", ref})) {
    return fail(Errc::invalid_request, fmt::format("`{}` cannot be a branch's name", branch.name));
  }
  if (git.has_commit(ref)) {
    return fail(Errc::conflict, fmt::format("there is already a branch `{}`", branch.name),
                "choose another name");
  }
  const TemporaryIndex index(git, repository.git_directory);
  auto tree = index.changed("HEAD", patches);
  const bool on_base = !tree && git.has_commit(patches.base);
  if (on_base) tree = index.changed(patches.base, {patches.latest, patches.base});
  if (!tree) {
    Failure failure = does_not_fit(git, patches, tree.error());
    if (on_base) failure.value().hint = "without --branch, it can also reach into submodules";
    return failure;
  }
  const std::string parent = on_base ? patches.base : "HEAD";
  SPOKE_TRY(files, index.paths_between(parent, *tree));
  if (files.empty()) return Applied{};
  SPOKE_CHECK(index.check_has_no_filter(*tree, files));

  const std::string email = branch.author + "@agents.invalid";
  Git signing = git.with("GIT_AUTHOR_NAME", branch.author).with("GIT_AUTHOR_EMAIL", email);
  if (!git.run({"var", "GIT_COMMITTER_IDENT"})) {
    signing = signing.with("GIT_COMMITTER_NAME", branch.author).with("GIT_COMMITTER_EMAIL", email);
  }
  SPOKE_TRY(commit, signing.line({"commit-tree", "-p", parent, *tree}, branch.message));
  SPOKE_CHECK(signing.run({"update-ref", ref, commit, ""}));
  Applied applied = applied_to(std::move(files));
  applied.branch = branch.name;
  applied.on_base = on_base;
  return applied;
}

}  // namespace spoke::node
