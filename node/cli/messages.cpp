#include <fmt/core.h>

#include "node/cli/artifacts.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "shared/base/handle.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kPage = 1000;

struct Arguments {
  std::string channel;
  std::string text;
  std::optional<ThreadId> thread;
  std::vector<std::string> files;
  std::int64_t history_limit = kPage;
  std::int64_t search_limit = 50;
  bool ids = false;
  bool pinned = false;
  TimePoint since;
};

// Asks the hub once for each channel's name.
class ChannelLabels {
 public:
  explicit ChannelLabels(const NodeClient& node) : node_(node) {}

  const std::string& of(const ChannelId& id) {
    if (!labels_.contains(id)) {
      const auto found = node_.call(api::kChannelsGet, {id.value});
      labels_[id] = found ? channel_label(found->channel) : id.value;
    }
    return labels_[id];
  }

 private:
  const NodeClient& node_;
  std::map<ChannelId, std::string> labels_;
};

// Text that opens with `@name` was meant for someone, unlike an `@` further on or `@scope/package`.
void warn_of_unknown_addressee(const Sent& sent) {
  const std::string& text = sent.message.text;
  if (!text.starts_with('@') || !sent.message.mentions.empty() || !sent.runs.empty()) return;
  const std::string name = text.substr(1, text.find_first_of(" \t\r\n,:") - 1);
  if (name.empty() || !std::ranges::all_of(name, is_handle_character)) return;
  warn(fmt::format("@{} names nobody here, so no agent was asked; `spoke agent list` has the names",
                   name));
}

void warn_of_agents_not_woken(const NodeClient& node, const Sent& sent) {
  for (const std::string& name : sent.message.mentions) {
    if (std::ranges::count(sent.runs, name, &Run::agent) > 0) continue;
    const auto found = node.call(api::kAgentsGet, {name});
    if (!found || (!found->agent.inbox_only && found->agent.status != AgentStatus::archived))
      continue;
    const Error why = nobody_was_woken(found->agent).value();
    warn(fmt::format("{}; {}", why.message, why.hint.value_or("")));
  }
}

Result<> send(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(text, read_request(arguments.text, arguments.files));
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(uploaded, upload(node, arguments.files));
  SPOKE_TRY(result, node.call(local::kSend, {{arguments.channel, text, arguments.thread,
                                              std::nullopt, uploaded}}));
  if (context.json) print_json(result);
  const auto sent = decode_reply<Sent>(result);
  if (!sent) {
    warn(
        "The hub is away or cannot store it, so the message is queued in the outbox, and the node "
        "will deliver it.");
    return {};
  }
  // Not on stdout, which inside a run is the agent's answer.
  if (context.json) return {};
  note("Sent, in " + sent->message.thread_id.value);
  for (const Run& run : sent->runs)
    note(fmt::format("  {}: {}  {}", run.agent, describe(run), run.id.value));
  warn_of_unknown_addressee(*sent);
  warn_of_agents_not_woken(node, *sent);
  return {};
}

// How long ago, a date in UTC, or a time in RFC 3339.
Setter into_since(TimePoint& since) {
  return [&since](const std::string& text) -> Result<> {
    auto time = parse_time(text.find('T') == std::string::npos ? text + "T00:00:00Z" : text);
    if (const auto ago = parse_duration(text)) time = current_time() - *ago;
    if (!time)
      return fail(Errc::invalid_request,
                  "must be such as 2h, 3d, 2027-01-31 or 2027-01-31T09:00:00Z");
    since = *time;
    return {};
  };
}

// The newest `limit`, oldest first.
template <class Method>
Result<MessageList> latest(const NodeClient& node, const Method& method,
                           typename Method::Params params, std::int64_t limit,
                           TimePoint since = {}) {
  MessageList all;
  do {
    params.limit = std::min(kPage, limit - std::ssize(all.messages));
    params.cursor = all.next_cursor;
    SPOKE_TRY(page, node.call(method, params));
    const auto is_older = [since](const Message& each) { return each.created_at < since; };
    if (std::erase_if(page.messages, is_older) > 0) page.next_cursor.reset();
    std::ranges::move(page.messages, std::back_inserter(all.messages));
    all.next_cursor = page.next_cursor;
  } while (all.next_cursor && std::ssize(all.messages) < limit);
  std::ranges::reverse(all.messages);
  return all;
}

void print_alert(const std::string& line) {
  write_out(paint(stdout, Colour::yellow, "! " + printable_line(line)) + "\n");
}

// A run that fails posts no message, so its request would seem to have been ignored.
Result<std::multimap<MessageId, Run>> latest_failures(const NodeClient& node) {
  std::multimap<MessageId, Run> failures;
  for (const RunStatus status : {RunStatus::failed, RunStatus::timed_out}) {
    SPOKE_TRY(page, node.call(api::kRunsList, {newest(kPage), std::nullopt, std::nullopt, status}));
    for (const Run& run : page.runs) failures.emplace(run.message_id, run);
  }
  return failures;
}

Result<> history(const Context& context, const Arguments& arguments) {
  if (arguments.pinned && arguments.thread)
    return wrong_usage("--pinned does not go with --thread");
  SPOKE_TRY(node, NodeClient::open(context));
  const std::int64_t limit = arguments.history_limit;
  SPOKE_TRY(list, arguments.thread ? latest(node, api::kThreadsGet,
                                            {newest(limit), *arguments.thread, arguments.channel},
                                            limit, arguments.since)
                                   : latest(node, api::kMessagesList,
                                            {newest(limit), arguments.channel, arguments.pinned},
                                            limit, arguments.since));
  if (context.json) return report(context, encode(list), "");
  if (list.messages.empty()) note("No messages yet.");
  SPOKE_TRY(failures, latest_failures(node));
  for (const Message& message : list.messages) {
    print_message(message, arguments.ids ? message.id.value : "");
    for (auto [each, end] = failures.equal_range(message.id); each != end; ++each) {
      const Run& run = each->second;
      print_alert(fmt::format("{} {}  {}", run.agent, describe(run), run.id.value));
    }
  }
  if (list.next_cursor) note("There are earlier messages; --limit shows more.");
  return {};
}

Result<> search(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SearchParams params{.query = arguments.text};
  if (!arguments.channel.empty()) params.channel = arguments.channel;
  SPOKE_TRY(list, latest(node, api::kMessagesSearch, params, arguments.search_limit));
  if (context.json) return report(context, encode(list), "");
  if (list.messages.empty()) note("Nothing found.");
  ChannelLabels labels(node);
  for (const Message& message : list.messages) {
    const std::string& place = labels.of(message.channel_id);
    print_message(message, arguments.ids ? fmt::format("{}  {}", place, message.id.value) : place);
  }
  if (list.next_cursor) note("There are earlier matches; --limit shows more.");
  return {};
}

// Messages, and what no message shows: that a run has failed, or waits for someone.
void print_event(const Context& context, const Json& frame, const std::optional<ChannelId>& only,
                 ChannelLabels& labels) {
  const Event event = decode_reply<Event>(frame).value_or(Event{});
  const auto posted = decode_reply<OneMessage>(event.payload);
  const auto about = decode_reply<OneRun>(event.payload);
  const auto asked = decode_reply<OneApproval>(event.payload);
  const bool failed = about && about->run.error;
  if (posted && event.event != api::kMessageCreated.name) return;
  const bool has_question = about && event.event == api::kQuestionAsked.name;
  if (!posted && !failed && !has_question && event.event != api::kApprovalRequested.name) return;
  const ChannelId channel =
      posted ? posted->message.channel_id : about.value_or(OneRun{}).run.channel_id;
  if (only && *only != channel) return;
  if (context.json) return print_json(frame, -1);
  if (posted) return print_message(posted->message, only ? "" : labels.of(channel));
  if (has_question) {
    const Run& run = about->run;
    return print_alert(
        fmt::format("{} waits for {}: `spoke answer {}`", run.agent, run.origin, run.id.value));
  }
  const std::string line =
      asked ? fmt::format("{} waits for {}: `spoke approve {}`", asked->run.agent,
                          asked->approval.owner, asked->approval.id.value)
            : fmt::format("{} {}", about->run.agent, describe(about->run));
  print_alert(line);
}

Result<> tail(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  std::optional<ChannelId> only;
  if (!arguments.channel.empty()) {
    SPOKE_TRY(found, node.call(api::kChannelsGet, {arguments.channel}));
    only = found.channel.id;
  }
  SPOKE_TRY(start, node.call(api::kHubStatus));
  ChannelLabels labels(node);
  note(fmt::format("Following {}; Ctrl-C stops.", only ? arguments.channel : "every channel"));
  const auto on_event = [&](const Json& frame) {
    print_event(context, frame, only, labels);
    return true;
  };
  while (true) {
    auto ended = node.follow({.after = start.seq, .epoch = start.epoch}, on_event);
    if (ended || ended.error().code != Errc::cursor_expired) return ended;
    SPOKE_TRY(now, node.call_with_retries(api::kHubStatus));
    warn(
        "the hub's log has gone back or been pruned; following from now, and `spoke history` has "
        "the rest");
    start = now;
  }
}

}  // namespace

void add_message_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  constexpr const char* kChannel = "A channel such as general, or @name for a DM";
  constexpr const char* kIds = "With each message's id, for `spoke message`";
  program.add("send", "Post a message; a mention wakes an agent")
      .group(kTalking)
      .required("CHANNEL", arguments->channel, kChannel)
      .required("TEXT", arguments->text, "The text, or - to read it from stdin")
      .option("--thread", "ID", into_id(arguments->thread), "Reply in this thread")
      .option("--attach", "FILE...", into(arguments->files), kAttachHelp)
      .examples(
          "Examples:\n  spoke send general '@builder why is CI red?'\n  git diff | spoke send @ben "
          "-")
      .action(bound(send));
  program.add("tail", "Follow new messages")
      .group(kTalking)
      .option("CHANNEL", "", into(arguments->channel), "Only this one")
      .action(bound(tail));
  program.add("history", "Read a channel back")
      .group(kTalking)
      .required("CHANNEL", arguments->channel, kChannel)
      .option("--thread", "ID", into_id(arguments->thread), "Only this thread")
      .option("--limit", "N", into(arguments->history_limit, 1), "How many of the latest [1000]")
      .option("--since", "WHEN", into_since(arguments->since),
              "Only from then on: 2h, 3d, or a date in UTC")
      .flag("--pinned", arguments->pinned, "Only the pinned ones")
      .flag("--ids", arguments->ids, kIds)
      .action(bound(history));
  program.add("search", "Find the messages that hold every word")
      .group(kTalking)
      .required("QUERY", arguments->text, "Words in any order; \"a phrase\" in double quotes")
      .option("--channel", "CHANNEL", into(arguments->channel), "Only in this one")
      .option("--limit", "N", into(arguments->search_limit, 1), "How many of the latest [50]")
      .flag("--ids", arguments->ids, kIds)
      .action(bound(search));
}

}  // namespace spoke::node
