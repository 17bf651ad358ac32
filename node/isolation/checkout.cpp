#include "node/isolation/checkout.hpp"

#include <fmt/core.h>

#include <set>

#include "node/isolation/instructions.hpp"
#include "node/isolation/patch.hpp"
#include "node/isolation/paths.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestNesting = 16;

Result<> borrow_objects(const Path& git_directory, const Path& from, const Path& mirror) {
  if (path_exists(mirror / "shallow")) fs::copy_file(mirror / "shallow", git_directory / "shallow");
  return write_file(git_directory / "objects/info/alternates", (from / "objects").string() + "\n");
}

// The files whose edits the owner has told git to pass over, as people do with a local password.
// `ls-files -v` puts "H " before any other file, or "M " during a merge.
Result<std::set<std::string>> passed_over_files(const Git& git) {
  SPOKE_TRY(tagged, git.list({"ls-files", "-v", "-z"}));
  std::set<std::string> paths;
  for (const std::string& entry : tagged) {
    if (!entry.starts_with("H ") && !entry.starts_with("M ")) paths.insert(entry.substr(2));
  }
  return paths;
}

// The owner's own git does this, so that their filters and all their ignore rules apply. It
// writes nothing into their repository.
Result<std::string> with_uncommitted_files(const OwnRepository& repository, const std::string& base,
                                           const ThreadFiles& files) {
  const Git git = repository.git()
                      .with("GIT_INDEX_FILE", (files.git() / "uncommitted").string())
                      .with("GIT_OBJECT_DIRECTORY", (files.git() / "objects").string());
  const auto run = [&](Words arguments, const std::string& input = "") {
    arguments.insert(arguments.begin(), {"-c", "core.splitIndex=false"});
    return git.line(arguments, input);
  };
  SPOKE_CHECK(run({"read-tree", base}));
  SPOKE_TRY(passed_over, passed_over_files(repository.git()));
  SPOKE_TRY(unchanged, git.list({"ls-files", "-z"}));
  std::erase_if(unchanged, [&](const std::string& path) { return !passed_over.contains(path); });
  SPOKE_TRY(submodules, submodules_in(repository.git(), base));
  for (const Submodule& each : submodules) unchanged.push_back(each.path);
  SPOKE_CHECK(
      run({"update-index", "--assume-unchanged", "-z", "--stdin"}, nul_separated(unchanged)));
  // Other repositories inside stay out, and so does a passed-over file that was never committed.
  Words paths{"."};
  SPOKE_TRY(untracked, git.list({"ls-files", "-z", "--others", "--exclude-standard"}));
  for (const std::string& path : untracked) {
    if (path.ends_with('/') || passed_over.contains(path)) {
      paths.push_back(":(exclude,literal)" + path);
    }
  }
  SPOKE_CHECK(
      run({"add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul"}, nul_separated(paths)));
  return run({"write-tree"});
}

// A submodule becomes ordinary files, or is dropped if the mirror lacks it. Otherwise git would
// later run inside it, with whatever configuration a run had put there.
Result<std::string> flatten_submodules(const Git& git, std::string tree) {
  for (int depth = 0; depth < kDeepestNesting; ++depth) {
    SPOKE_TRY(submodules, submodules_in(git, tree));
    if (submodules.empty()) return tree;
    SPOKE_CHECK(git.run({"read-tree", tree}));
    for (const auto& [path, commit] : submodules) {
      SPOKE_CHECK(git.run({"update-index", "--force-remove", "--", path}));
      if (git.has_commit(commit)) SPOKE_CHECK(git.run({"read-tree", "--prefix=" + path, commit}));
    }
    SPOKE_TRY(flatter, git.line({"write-tree"}));
    tree = flatter;
  }
  return fail(Errc::too_large, "the repository's submodules are nested too deeply");
}

// For the same reason, a repository that a run has made becomes ordinary files. Git lists one
// with a slash at its end, and does not look inside.
Result<> flatten_new_repositories(const Git& git, const Path& work) {
  for (int depth = 0; depth < kDeepestNesting; ++depth) {
    SPOKE_TRY(nested, git.list({"ls-files", "-z", "--others", "--exclude-standard"}));
    std::erase_if(nested, [](const std::string& path) { return !path.ends_with('/'); });
    if (nested.empty()) return {};
    for (const std::string& path : nested) remove_tree(work / path / ".git");
  }
  return fail(Errc::too_large, "the checkout holds repositories that are nested too deeply");
}

}  // namespace

Result<> Checkout::begin(const ThreadFiles& files, const OwnRepository& repository,
                         const std::string& base, const Path& directory, bool with_uncommitted,
                         const Path& mirrors) {
  SPOKE_TRY(mirror, mirror_of(repository, base, mirrors));
  remove_tree(files.git());
  SPOKE_CHECK(create_repository(files.git(), base, repository.environment));
  SPOKE_CHECK(borrow_objects(files.git(), mirror, mirror));
  const Git git =
      Git::of_spoke(files.git(), repository.environment, repository.stop).in_work_tree(files.git());
  SPOKE_TRY(tree, with_uncommitted ? with_uncommitted_files(repository, base, files)
                                   : git.line({"rev-parse", base + "^{tree}"}));
  SPOKE_TRY(flat, flatten_submodules(git, tree));
  const std::string subfolder =
      directory == repository.root ? ""
                                   : directory.lexically_relative(repository.root).generic_string();
  if (!git.run({"cat-file", "-e", flat + ":" + subfolder})) {
    return fail(Errc::conflict, "the agent's directory has no committed file",
                "its owner has to commit first");
  }
  SPOKE_CHECK(sync_disk(files.git()));
  return write_record(files, {mirror.string(), base, subfolder, flat});
}

Checkout::Checkout(ThreadFiles files, ThreadRecord record, Environment environment,
                   std::stop_token stop)
    : files_(std::move(files)),
      record_(std::move(record)),
      environment_(std::move(environment)),
      stop_(std::move(stop)) {}

Git Checkout::git() const {
  return Git::of_spoke(files_.git(), environment_, stop_)
      .in_work_tree(files_.work())
      .with("GIT_INDEX_FILE", files_.index().string());
}

std::vector<Path> Checkout::object_directories() const {
  return {files_.git() / "objects", Path(record_.mirror) / "objects"};
}

Path Checkout::start_directory() const {
  return record_.subfolder.empty() ? files_.work() : files_.work() / record_.subfolder;
}

Result<> Checkout::open(const std::function<Result<>()>& setup, const std::vector<Path>& patches) {
  if (!path_exists(files_.ready())) SPOKE_CHECK(build(setup, patches));
  if (real_path(start_directory()) != start_directory()) {
    return fail(Errc::conflict, "an earlier run put a link in place of the agent's directory",
                "ask in a new thread");
  }
  fs::create_directories(start_directory());
  return renew_git_directory(record_.start.value_or(record_.base));
}

Result<> Checkout::build(const std::function<Result<>()>& setup, const std::vector<Path>& patches) {
  discard_tree(files_.work());
  remove_tree(files_.index());
  remove_tree(files_.index().concat(".lock"));
  fs::create_directories(files_.work());
  const auto check_out = [this](const std::string& tree) {
    return git().run({"-c", "checkout.workers=0", "read-tree", "--reset", "-u", tree});
  };
  SPOKE_CHECK(check_out(record_.before_setup));
  std::string tree = record_.before_setup;
  if (setup) {
    SPOKE_TRY(head, commit_on_base(tree));
    SPOKE_CHECK(renew_git_directory(head));
    SPOKE_CHECK(setup());
    reclaim_tree(files_.work());
    SPOKE_TRY(set_up, snapshot(tree));
    tree = set_up;
  }
  if (!record_.start && !patches.empty()) {
    const auto on_base = with_patches(record_.base, patches);
    if (const auto patched = with_patches(tree, patches); patched && on_base) {
      record_.inherited = *on_base;
      tree = *patched;
      SPOKE_CHECK(check_out(tree));
    }
  }
  if (!record_.start) {
    SPOKE_TRY(start, commit_on_base(tree));
    record_.start = start;
    SPOKE_CHECK(write_record(files_, record_));
  } else {
    SPOKE_CHECK(check_out(record_.saved.value_or(*record_.start)));
  }
  // Otherwise a power cut could empty the files, and that would be taken for a run's work.
  SPOKE_CHECK(sync_disk(files_.work()));
  return write_file(files_.ready(), "");
}

// In an index alone, where git lets a patch reach neither outside the tree nor into a `.git`.
Result<std::string> Checkout::with_patches(const std::string& tree,
                                           const std::vector<Path>& patches) const {
  const Git index = git().with("GIT_INDEX_FILE", (files_.git() / "patched").string());
  SPOKE_TRY(flat, flatten_submodules(index, tree));
  SPOKE_CHECK(index.run({"read-tree", flat}));
  for (const Path& patch : patches) {
    const auto applied = index.run({"apply", "--cached", "--whitespace=nowarn", patch.string()});
    // The owner may have committed it since.
    if (!applied)
      SPOKE_CHECK(index.run({"apply", "--cached", "--check", "--reverse", patch.string()}));
  }
  SPOKE_TRY(patched, index.line({"write-tree"}));
  return flatten_submodules(index, patched);
}

Result<std::string> Checkout::commit_on_base(const std::string& tree) const {
  SPOKE_TRY(committed, git().line({"rev-parse", record_.base + "^{tree}"}));
  if (tree == committed) return record_.base;
  return git().line({"-c", "user.name=Spoke", "-c", "user.email=spoke@localhost", "commit-tree",
                     "-p", record_.base, "-m", "The files that this thread began with", tree});
}

Result<> Checkout::renew_git_directory(const std::string& head) const {
  const Path directory = files_.work() / ".git";
  discard_tree(directory);
  SPOKE_CHECK(create_repository(directory, head, environment_));
  SPOKE_CHECK(borrow_objects(directory, files_.git(), record_.mirror));
  SPOKE_CHECK(write_file(directory / "refs/heads/main", head + "\n"));
  fs::copy_file(files_.index(), directory / "index");
  if (record_.saved) {  // So that `git diff` shows the earlier runs' work.
    SPOKE_CHECK(Git::of_spoke(directory, environment_, stop_)
                    .in_work_tree(files_.work())
                    .run({"read-tree", "--reset", head}));
  }
  SPOKE_TRY(config, read_file(directory / "config"));
  return write_file(directory / "config",
                    config +
                        "[core]\n\tbare = false\n"
                        "[user]\n\tname = Agent\n\temail = agent@localhost\n");
}

// Going back to `since` first leaves out a new file that has come to be ignored.
Result<std::string> Checkout::snapshot(const std::string& since) const {
  remove_tree(files_.index().concat(".lock"));
  SPOKE_CHECK(git().run({"read-tree", "--reset", since}));
  SPOKE_CHECK(flatten_new_repositories(git(), files_.work()));
  // A new file that git refuses is left out. Any other failure loses work.
  if (const auto added = git().run({"add", "--all", "--ignore-errors"}); !added) {
    SPOKE_TRY(refused, untracked_files());
    if (refused.empty() || !git().run({"diff-files", "--quiet"})) return fail(added.error());
  }
  return git().line({"write-tree"});
}

Result<Words> Checkout::untracked_files() const {
  return git().list({"ls-files", "-z", "--others", "--exclude-standard"});
}

// The thread's start may hold files from `--setup` or a fork, which teammates do not have. So the
// patch is made against the base commit, and covers only the files that runs have touched. It
// leaves out the changes of others that the thread began with, and so applies after those.
Result<std::pair<std::string, std::string>> Checkout::trees_to_compare(
    const std::string& now) const {
  if (record_.start == record_.base) return std::pair(record_.base, now);
  const Git index = git().with("GIT_INDEX_FILE", (files_.git() / "compared").string());
  SPOKE_TRY(base, flatten_submodules(index, record_.inherited.value_or(record_.base)));
  // An entry is ":OLD_MODE MODE OLD_ID ID STATUS", and the next is its path.
  SPOKE_TRY(touched, index.list({"diff-tree", "-r", "-z", record_.start.value_or(base), now}));
  Words entries;
  for (std::size_t i = 0; i + 1 < touched.size(); i += 2) {
    const Words fields = split(touched[i], " ");
    entries.push_back(fmt::format("{} {}\t{}", fields.at(1), fields.at(3), touched[i + 1]));
  }
  SPOKE_CHECK(index.run({"read-tree", base}));
  SPOKE_CHECK(index.run({"update-index", "-z", "--index-info"}, nul_separated(entries)));
  SPOKE_TRY(changed, index.line({"write-tree"}));
  return std::pair(base, changed);
}

Result<Checkout::Saved> Checkout::save() {
  Saved saved;
  if (!record_.start) return saved;
  const std::string start = *record_.start;
  if (path_exists(files_.ready())) {
    reclaim_tree(files_.work());
    SPOKE_CHECK(sync_disk(files_.work()));  // The thread's next run goes on from these files.
    SPOKE_TRY(tree, snapshot(start));
    record_.saved = tree;
    SPOKE_CHECK(write_record(files_, record_));
    SPOKE_TRY(left_out, untracked_files());
    saved.left_out = left_out;
  }
  SPOKE_TRY(trees, trees_to_compare(record_.saved.value_or(start)));
  const auto& [from, to] = trees;
  const Git bare = Git::of_spoke(files_.git(), environment_, stop_);
  SPOKE_TRY(counts, bare.list({"diff-tree", "-r", "-M", "--numstat", "-z", from, to}));
  if (counts.empty()) return saved;
  SPOKE_CHECK(bare.run({"diff-tree", "-r", "-M", "--patch", "--binary", "--full-index",
                        "--output=" + files_.patch().string(), from, to}));
  saved.change = summarise(counts, record_.base);
  return saved;
}

Result<std::string> Checkout::instructions() const {
  ProjectInstructions found;
  for (const Path& path : instruction_files(record_.subfolder)) {
    // The answer is "ID blob SIZE", a line's end and the bytes. A link is followed within the tree.
    SPOKE_TRY(answer,
              git().run({"cat-file", "--batch", "--follow-symlinks"},
                        fmt::format("{}:{}\n", record_.before_setup, path.generic_string())));
    const auto heading = answer.find('\n');
    const Words fields = split(answer.substr(0, heading), " ");
    if (fields.size() == 3 && fields[1] == "blob") found.add(path, answer.substr(heading + 1));
  }
  return found.text();
}

}  // namespace spoke::node
