#include "node/cli/changes.hpp"

#include <fmt/format.h>

#include "node/cli/artifacts.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/output.hpp"
#include "node/isolation/apply.hpp"
#include "shared/api/hand_over.hpp"
#include "shared/base/deadline.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

using namespace std::chrono_literals;

constexpr Duration kChangeTimeout = 30s;
constexpr std::size_t kMostEarlierChanges = 20;
constexpr std::int64_t kTasksAtOnce = 1000;

struct Arguments {
  std::string id;
  std::optional<std::string> branch;
};

std::string files(std::int64_t count) {
  return fmt::format("{} file{}", count, count == 1 ? "" : "s");
}

std::string about_autorun(const std::vector<std::string>& paths) {
  return printable_line(fmt::format("These files can run by themselves, so read them first: {}",
                                    fmt::join(paths, ", ")));
}

// A run that was stopped ends at once, and its change follows.
Result<Run> await_change(NodeClient node, const RunId& id) {
  SPOKE_TRY(before, node.call(api::kHubStatus));
  SPOKE_TRY(found, node.call(api::kRunsGet, {id}));
  if (!has_ended(found.run) || !found.run.change_pending) return found.run;
  node.give_up_when([deadline = Deadline(kChangeTimeout)] { return deadline.has_passed(); });
  const auto is_still_pending = [&](const Json& frame) {
    const Event event = decode_reply<Event>(frame).value_or(Event{});
    return event.event != api::kChangeReported.name ||
           decode_reply<OneRun>(event.payload).value_or(OneRun{}).run.id != id;
  };
  if (!node.follow({.after = before.seq, .epoch = before.epoch}, is_still_pending)) {
    return fail(Errc::unavailable, "the run's node has not sent its change yet",
                "try again once that node is online");
  }
  node.give_up_when(nullptr);
  SPOKE_TRY(reported, node.call(api::kRunsGet, {id}));
  return reported.run;
}

Result<Run> run_with_change(const NodeClient& node, const std::string& id) {
  SPOKE_TRY(run, await_change(node, {id}));
  if (run.change) return run;
  if (!has_ended(run)) {
    return fail(Errc::conflict, "the run is " + describe(run), "its change comes when it ends");
  }
  if (run.change_problem) return fail(Errc::not_found, describe_change(run));
  if (!run.started_at) return fail(Errc::not_found, "the run never started, so it has no change");
  if (!run.isolated) return fail(Errc::not_found, "the run was not isolated, so it has no change");
  return fail(Errc::not_found, "the run has no change",
              "to take out an earlier run's, use `spoke change show RUN | git apply --reverse` "
              "in the repository's top folder");
}

Result<std::string> patch_of(NodeClient& node, const Change& change) {
  SPOKE_TRY(found, node.call(api::kArtifactsGet, {change.artifact_id}));
  std::string patch;
  SPOKE_CHECK(download(node, found.artifact, [&](const std::string& bytes) {
    patch += bytes;
    return Result<>();
  }));
  return patch;
}

// `thread` has its latest run first.
Result<Patches> patches_of(NodeClient& node, const Run& run, const RunList& thread) {
  SPOKE_TRY(latest, patch_of(node, *run.change));
  Patches patches{std::move(latest), run.change->base};
  for (const Run& each : thread.runs) {
    if (each.seq >= run.seq || each.agent_id != run.agent_id || !each.change) continue;
    if (each.change->base != patches.base) break;  // The thread began afresh after it.
    SPOKE_TRY(patch, patch_of(node, *each.change));
    if (patch != patches.latest && !contains(patches.earlier, patch)) {
      patches.earlier.push_back(std::move(patch));
    }
    if (patches.earlier.size() == kMostEarlierChanges) break;
  }
  // The base comes from another node, and goes to git as an argument.
  if (patches.base.empty() ||
      patches.base.find_first_not_of("0123456789abcdef") != std::string::npos) {
    return fail(Errc::conflict, "the change does not name the commit that it was made on");
  }
  return patches;
}

// The commands that take the work of other agents, on which this run may have built.
Result<Words> commands_for_earlier_work(const NodeClient& node, const Run& run,
                                        const RunList& thread) {
  Words commands;
  // A run does not name its task.
  SPOKE_TRY(all, node.call_for_all(api::kTasksList, {newest(kTasksAtOnce)}, &TaskList::tasks));
  const auto own = std::ranges::find(all.tasks, run.thread_id, &Task::thread_id);
  for (const TaskId& id : own == all.tasks.end() ? std::vector<TaskId>() : own->depends_on) {
    SPOKE_TRY(earlier, node.call(api::kTasksGet, {{id}}));
    if (!earlier.run || !earlier.run->change) continue;
    commands.push_back("spoke change apply " + earlier.run->id.value);
  }
  SPOKE_TRY(attached,
            node.call_for_all(api::kArtifactsList, {{}, run.thread_id}, &ArtifactList::artifacts));
  for (const Artifact& file : attached.artifacts) {
    if (file.name != kHandedOverPatch) continue;
    commands.push_back(fmt::format("spoke artifact get {} --output - | git apply", file.id.value));
  }
  std::vector<PrincipalId> agents{run.agent_id};
  const auto end_of_older = std::ssize(commands);
  for (const Run& each : thread.runs) {
    if (each.seq >= run.seq || !each.change || contains(agents, each.agent_id)) continue;
    agents.push_back(each.agent_id);
    commands.insert(commands.begin() + end_of_older, "spoke change apply " + each.id.value);
  }
  return commands;
}

void warn_if_incomplete(const Run& run) {
  if (run.change_problem)
    warn(printable_line("The change is not complete: " + *run.change_problem));
}

// A terminal would obey, or hide, what a reviewer has to see.
std::string with_visible_controls(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  const std::string text = to_text(line);
  return printable(text) == text ? text : Json(text).dump(-1, ' ', true);
}

void print_coloured(const std::string& patch) {
  bool in_hunk = false;
  for (const std::string& line : split(patch, "\n")) {
    in_hunk = line.starts_with("@@") || (in_hunk && !line.starts_with("diff "));
    std::string text = with_visible_controls(line);
    if (!in_hunk || line.starts_with("@@")) {
      text = paint(stdout, line.starts_with("diff ") ? Colour::bold : Colour::dim, text);
    } else if (line.starts_with('+') || line.starts_with('-')) {
      text = paint(stdout, line.starts_with('+') ? Colour::green : Colour::red, text);
    }
    write_out(text + "\n");
  }
}

Result<> show(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(run, run_with_change(node, arguments.id));
  SPOKE_TRY(patch, patch_of(node, *run.change));
  warn_if_incomplete(run);
  if (context.json) {
    return report(context, {{"change", encode(*run.change)}, {"diff", to_text(patch)}}, "");
  }
  is_terminal(stdout) ? print_coloured(patch) : write_out(patch);
  if (!run.change->autorun.empty()) warn(about_autorun(run.change->autorun));
  return {};
}

std::string describe_applied(const Applied& applied, const std::string& base) {
  if (applied.files.empty()) return "That change is already here.";
  std::string text = fmt::format("Changed {}", files(std::ssize(applied.files)));
  if (applied.branch) text += " on the new branch " + *applied.branch;
  if (applied.on_base) text += fmt::format(", which starts at {:.12}: it does not fit HEAD", base);
  text += ":";
  for (const std::string& path : applied.files) text += "\n  " + printable_line(path);
  return text;
}

Result<> apply(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(run, run_with_change(node, arguments.id));
  SPOKE_TRY(thread,
            node.call_for_all(api::kRunsList, {{{}, Order::desc}, std::nullopt, run.thread_id},
                              &RunList::runs));
  SPOKE_TRY(patches, patches_of(node, run, thread));
  SPOKE_TRY(earlier_work, commands_for_earlier_work(node, run, thread));
  if (!earlier_work.empty()) {
    warn(
        printable(fmt::format("This is only {}'s part. Unless you have the work that came before "
                              "it, take that too, in the repository's top folder:\n  {}",
                              run.agent, fmt::join(earlier_work, "\n  "))));
  }
  const Path here = std::filesystem::current_path();
  const std::string message = fmt::format("Apply {}'s change for {}\n\nSpoke-Run: {}\n", run.agent,
                                          run.requester, run.id.value);
  SPOKE_TRY(applied, arguments.branch ? apply_to_branch(here, current_environment(), patches,
                                                        {*arguments.branch, run.agent, message})
                                      : apply_to_work_tree(here, current_environment(), patches));
  SPOKE_CHECK(report(context, encode(applied), describe_applied(applied, patches.base)));
  if (applied.only_new) {
    warn(
        "You have rewritten or restored lines of an earlier change. Those stay, and only what is "
        "new since then was added.");
  }
  warn_if_incomplete(run);
  if (!applied.autorun.empty()) warn(about_autorun(applied.autorun));
  return {};
}

}  // namespace

std::string describe_change(const Run& run) {
  if (run.change_problem && !run.change)
    return printable_line("Its change could not be returned: " + *run.change_problem);
  if (!run.change) {
    return run.change_pending && is_final(run.status)
               ? "If it has changed anything, `spoke change show " + run.id.value + "` shows that."
               : "";
  }
  const Change& change = *run.change;
  const std::string missing =
      run.change_problem ? printable_line("That is not all: " + *run.change_problem) + ". " : "";
  return fmt::format(
      "It changed {} (+{} -{}). {}{}To see or take that:\n  spoke change show {}\n  spoke change "
      "apply {}",
      files(change.file_count), change.added, change.removed, missing,
      change.autorun.empty() ? "" : about_autorun(change.autorun) + ". ", run.id.value,
      run.id.value);
}

void add_change_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command change = program.add("change", "Show and apply what an isolated run has changed");
  change.group(kAgents);
  change.add("show", "Print it as a diff")
      .required("RUN", arguments->id, "As `spoke run list` shows it")
      .action(bound(show));
  change.add("apply", "Apply it to the repository here, whole or not at all")
      .required("RUN", arguments->id, "As `spoke run list` shows it")
      .option("--branch", "NAME", into(arguments->branch),
              "Commit it on this new branch, and leave your files alone")
      .examples(
          "A change holds all that its agent has done in the thread. You can apply it over an\n"
          "earlier one that you have taken.")
      .action(bound(apply));
}

}  // namespace spoke::node
