#include <fmt/format.h>

#include "node/cli/changes.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"

namespace spoke::node {
namespace {

using Text = std::optional<std::string>;

// Each command fills the ones that it has options for.
struct Arguments {
  CreateTaskParams create;
  ListTasksParams list;
  TaskNoteParams change;
  TaskLinks links;
  std::optional<std::int64_t> priority;
  Text assignee;
  std::string lease;
  bool retry = false;
  std::optional<std::vector<std::string>> labels;
  std::optional<std::vector<std::string>> depends_on;
};

std::optional<TaskLinks> unless_empty(const TaskLinks& links) {
  return links.branch || links.pull_request || links.ticket ? std::optional(links) : std::nullopt;
}

// A flag can be repeated, or have commas between its words. An empty one clears the list.
Setter into_words(std::optional<std::vector<std::string>>& words) {
  return [&words](const std::string& text) -> Result<> {
    if (!words) words.emplace();
    std::ranges::move(split(text, ", "), std::back_inserter(*words));
    return {};
  };
}

std::vector<TaskId> as_task_ids(const std::vector<std::string>& words) {
  std::vector<TaskId> ids;
  ids.reserve(words.size());
  for (const std::string& word : words) ids.push_back({word});
  return ids;
}

Text listed(const std::vector<std::string>& words) {
  return words.empty() ? Text() : fmt::format("{}", fmt::join(words, ", "));
}

// An older hub would pass over these, and start a task too soon or give out the wrong one.
Result<NodeClient> open_for_tasks(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  if (!arguments.labels && !arguments.depends_on) return node;
  SPOKE_TRY(hub, node.call(api::kHubStatus));
  SPOKE_CHECK(check_capability(hub, api::kThreadsHandOver.rules.since, "labels and dependencies"));
  return node;
}

std::string status_of(const Task& task) {
  if (task.status == TaskStatus::queued && task.held_by)
    return "queued: held back by " + task.held_by->value;
  if (task.status == TaskStatus::queued && !task.waiting_for.empty()) {
    return "queued: waits for " + task.waiting_for.front().value;
  }
  return fmt::format("{}{}", name_of(task.status), task.error ? ": " + task.error->code : "");
}

Result<> create(const Context& context, const Arguments& arguments) {
  CreateTaskParams params = arguments.create;
  params.priority = arguments.priority;
  params.assignee = arguments.assignee;
  params.links = unless_empty(arguments.links);
  if (params.body) {
    SPOKE_TRY(body, read_text(*params.body));
    params.body = body;
  }
  if (arguments.labels) params.labels = *arguments.labels;
  if (arguments.depends_on) params.depends_on = as_task_ids(*arguments.depends_on);
  SPOKE_TRY(node, open_for_tasks(context, arguments));
  SPOKE_TRY(made, node.call(api::kTasksCreate, params));
  return report(context, encode(made), made.task.id.value);
}

template <class Params>
Result<> change(const Context& context, const api::Write<Params, OneTask>& method,
                const Arguments& arguments) {
  Params params;
  static_cast<TaskNoteParams&>(params) = arguments.change;
  params.links = unless_empty(arguments.links);
  if constexpr (requires { params.lease; }) {
    if (!arguments.lease.empty()) params.lease = arguments.lease;
  }
  if constexpr (requires { params.labels; }) {
    params.labels = arguments.labels;
    if (arguments.depends_on) params.depends_on = as_task_ids(*arguments.depends_on);
  }
  if constexpr (requires { params.retry; }) params.retry = arguments.retry;
  if constexpr (requires { params.priority; }) params.priority = arguments.priority;
  if constexpr (requires { params.assignee; }) params.assignee = arguments.assignee;
  SPOKE_TRY(node, open_for_tasks(context, arguments));
  SPOKE_TRY(changed, node.call(method, params));
  return report(context, encode(changed), fmt::format("The task is {}.", status_of(changed.task)));
}

Result<> list(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call_for_all(api::kTasksList, arguments.list, &TaskList::tasks));
  if (context.json || found.tasks.empty()) return report(context, encode(found), "No tasks.");
  std::vector<std::vector<std::string>> rows{{"TASK", "STATUS", "PRIORITY", "WITH", "TITLE"}};
  for (const Task& task : found.tasks) {
    rows.push_back({task.id.value, status_of(task), std::to_string(task.priority),
                    task.worker.value_or(task.assignee.value_or("")), task.title});
  }
  print_table(rows);
  return {};
}

void print_task(const Task& task, const Text& lease) {
  std::vector<std::string> after;
  after.reserve(task.depends_on.size());
  for (const TaskId& id : task.depends_on) after.push_back(id.value);
  const std::vector<std::pair<const char*, Text>> facts{
      {"task", task.id.value},
      {"lease", lease},
      {"title", task.title},
      {"status", task.error ? std::string(name_of(task.status)) : status_of(task)},
      {"depends on", listed(after)},
      {"labels", listed(task.labels)},
      {"error", task.error ? Text(task.error->code + ": " + task.error->message) : Text()},
      {"attempts", fmt::format("{} of {}", task.attempts, task.max_attempts)},
      {"priority", std::to_string(task.priority)},
      {"assignee", task.assignee},
      {"worker", task.worker},
      {"run", task.run_id ? Text(task.run_id->value) : Text()},
      {"branch", task.links.branch},
      {"pull request", task.links.pull_request},
      {"ticket", task.links.ticket}};
  for (const auto& [label, text] : facts) {
    if (text) say(fmt::format("{:13} {}", label, printable_line(*text)));
  }
  for (const auto& line : split(task.body.value_or(""), "\n")) say("  | " + line);
}

Result<> show(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(detail,
            node.call_for_all(api::kTasksGet, {{arguments.change.task_id}}, &TaskDetail::timeline));
  if (context.json) return report(context, encode(detail), "");
  print_task(detail.task, std::nullopt);
  say("");
  std::vector<std::vector<std::string>> rows{{"WHEN", "WHAT", "BY", "NOTE"}};
  for (const TaskStep& step : detail.timeline) {
    rows.push_back({local_time(step.at), step.event, step.by.value_or(""), step.note.value_or("")});
  }
  print_table(rows);
  if (!detail.run) return {};
  if (!detail.run->text.empty()) say("\n" + detail.run->text);
  if (const std::string change = describe_change(*detail.run); !change.empty()) say("\n" + change);
  return {};
}

Result<> claim(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, open_for_tasks(context, arguments));
  ClaimTaskParams params{.labels = arguments.labels.value_or(std::vector<std::string>())};
  if (!arguments.change.task_id.value.empty()) params.task_id = arguments.change.task_id;
  SPOKE_TRY(held, node.call(api::kTasksClaim, params));
  if (context.json || !held.task) return report(context, encode(held), "No task is ready.");
  print_task(*held.task, held.lease);
  return {};
}

void offer_links(Command& command, TaskLinks& links) {
  command.option("--branch", "NAME", into(links.branch), "The branch that has the work")
      .option("--pull-request", "URL", into(links.pull_request), "Its pull request")
      .option("--ticket", "URL", into(links.ticket), "Its ticket");
}

void offer_placing(Command& command, Arguments& arguments) {
  command.option("--priority", "N", into(arguments.priority), "1 goes first [3]")
      .option("--assignee", "NAME", into(arguments.assignee),
              "Nobody else may claim it; an agent is woken")
      .option("--label", "WORD...", into_words(arguments.labels), "For `claim --label`")
      .option("--depends-on", "ID...", into_words(arguments.depends_on),
              "Wait for this task, and get its result; '' clears the list");
}

}  // namespace

void add_task_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command task = program.add("task", "Queue, claim and follow durable work");
  task.group(kAgents);

  Command creating = task.add("create", "Add a task, and print its id");
  creating.required("TITLE", arguments->create.title, "What is to be done")
      .option("--body", "TEXT", into(arguments->create.body), "The details, or - for stdin")
      .option("--agent", "NAME", into(arguments->create.agent), "Give it to this agent as a run")
      .option("--max-attempts", "N", into(arguments->create.max_attempts),
              "How often it may be tried [3, or 1 with --agent]")
      .option("--lease-seconds", "N", into(arguments->create.lease_seconds),
              "How long a worker may go without progress [300]")
      .examples("Example:\n  spoke task create 'Fix the flaky test' --agent builder --priority 1")
      .action(bound(create));
  offer_placing(creating, *arguments);
  offer_links(creating, arguments->links);
  task.add("list", "List the tasks")
      .option("--status", "STATUS", into(arguments->list.status), all_names<TaskStatus>())
      .option("--agent", "NAME", into(arguments->list.agent), "Only those assigned to this one")
      .action(bound(list));
  task.add("show", "Show a task and its timeline")
      .required("ID", arguments->change.task_id.value, "The task")
      .action(bound(show));
  task.add("claim", "Lease a task to work on")
      .option("ID", "", into(arguments->change.task_id.value),
              "The task [the most urgent that is ready]")
      .option("--label", "WORD...", into_words(arguments->labels),
              "Only one with this label, or another of them")
      .action(bound(claim));

  const auto changing = [&](const char* name, const auto& method, const char* help, bool leased) {
    Command command = task.add(name, help);
    command.required("ID", arguments->change.task_id.value, "The task");
    if (leased) command.required("LEASE", arguments->lease, "From `spoke task claim`");
    command.option("--note", "TEXT", into(arguments->change.note), "For the timeline")
        .action([=, &context] { return change(context, method, *arguments); });
    offer_links(command, arguments->links);
    return command;
  };
  changing("progress", api::kTasksProgress, "Renew a lease", true);
  changing("complete", api::kTasksComplete, "End a leased task as done", true);
  changing("fail", api::kTasksFail, "End a leased task, or a run's own, as failed", false)
      .option("LEASE", "", into(arguments->lease), "From `spoke task claim`")
      .flag("--retry", arguments->retry, "Give it back for another attempt");
  Command updating =
      changing("update", api::kTasksUpdate,
               "Change a task's links, priority, assignee, labels or dependencies", false);
  offer_placing(updating, *arguments);
  changing("cancel", api::kTasksCancel, "Cancel a task and its run", false);
  changing("retry", api::kTasksRetry, "Queue a task again that failed, timed out or was cancelled",
           false);
}

}  // namespace spoke::node
