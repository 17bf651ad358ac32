#include "node/isolation/apply.hpp"

#include <fmt/format.h>

#include "node/isolation/applied_log.hpp"
#include "node/isolation/backup.hpp"
#include "node/isolation/merge.hpp"
#include "node/isolation/patch.hpp"
#include "node/isolation/paths.hpp"
#include "node/isolation/stand_in.hpp"
#include "shared/base/id.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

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

Words latest_first(const Patches& patches) {
  Words all = patches.earlier;
  all.insert(all.begin(), patches.latest);
  return all;
}

// Two patches have to fit `base`: the latest, and the last that was applied, which could otherwise
// not be taken out.
Result<std::vector<ThreadChange>> changes_on(const TemporaryIndex& index, const std::string& base,
                                             const std::vector<ThreadPatch>& thread) {
  const auto last_applied = std::ranges::find_if(thread, &ThreadPatch::was_applied);
  std::vector<ThreadChange> changes;
  for (auto patch = thread.begin(); patch != thread.end(); ++patch) {
    auto edits = index.edits_on(base, patch->text);
    if (patch == thread.begin() || patch == last_applied) SPOKE_CHECK(edits);
    if (edits) changes.push_back({std::move(*edits), patch->was_applied});
  }
  return changes;
}

Result<Merged> with_change(const TemporaryIndex& index, const std::string& tree,
                           const std::string& base, const std::vector<ThreadPatch>& thread) {
  auto changes = changes_on(index, base, thread);
  // The repository may lack the base, and no commit holds the files inside a submodule.
  if (!changes) {
    SPOKE_TRY(stand_in, stand_in_for_base(index, tree, thread));
    changes = changes_on(index, stand_in, thread);
  }
  SPOKE_CHECK(changes);
  return merge_change(index, tree, *changes);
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
  Words apply{
      "-c",     "core.autocrlf=false", "apply", "--whitespace=nowarn", "--no-ignore-whitespace",
      "--check"};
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
  const AppliedLog log(repository.git, repository.git_directory);
  const std::vector<ThreadPatch> thread = log.look_up(latest_first(patches));
  std::set<std::string> touched;
  for (const ThreadPatch& patch : thread) {
    SPOKE_TRY(paths, index.paths_in_patch(patch.text));
    if (&patch == &thread.front() || patch.was_applied) {
      SPOKE_CHECK(check_are_checked_out(repository, paths));
    }
    touched.merge(paths);
  }
  SPOKE_TRY(before, index.local_tree(touched));
  const auto after = with_change(index, before, patches.base, thread);
  if (!after) return does_not_fit(repository.git, patches, after.error());
  SPOKE_TRY(files, index.paths_between(before, after->tree));
  if (files.empty()) return Applied{.only_new = after->only_new};
  SPOKE_TRY(rest, index.patch_between(before, after->tree));
  const auto written = write_whole(repository, files, rest);
  if (!written && written.error().code != Errc::conflict) return fail(written.error());
  if (!written) return does_not_fit(repository.git, patches, written.error());
  log.add(patches.latest);
  Applied applied = applied_to(std::move(files));
  applied.only_new = after->only_new;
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
  const AppliedLog log(git, repository.git_directory);
  const auto on_head = with_change(index, "HEAD", patches.base, log.look_up(latest_first(patches)));
  // A branch holds the whole change, even where the person has rewritten an earlier one.
  const bool on_base = (!on_head || on_head->only_new) && git.has_commit(patches.base);
  const auto tree =
      on_base ? index.put_in(patches.base, patches.latest) : on_head.map(&Merged::tree);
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
  // Merging a branch that starts at the base takes no earlier change out.
  if (!on_base) log.add(patches.latest, commit);
  Applied applied = applied_to(std::move(files));
  applied.branch = branch.name;
  applied.on_base = on_base;
  applied.only_new = !on_base && on_head->only_new;
  return applied;
}

}  // namespace spoke::node
