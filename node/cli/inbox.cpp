#include "node/cli/inbox.hpp"

#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/output.hpp"
#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

constexpr std::int64_t kMostListed = 200;

std::string first_line_of(const std::string& text) {
  constexpr std::size_t kLongest = 100;
  return printable_line(cut_text(trim(text).substr(0, trim(text).find('\n')), kLongest));
}

// An answer in a DM is listed as its run.
Result<> add_messages(const NodeClient& node, const PrincipalId& self, Attention& found) {
  SPOKE_TRY(mentions, node.call(api::kUnreadMentions, {.limit = kMostListed}));
  found.messages = mentions.messages;
  found.has_more = mentions.next_cursor.has_value();
  SPOKE_TRY(marks, node.call_for_all(api::kUnreadList, {}, &UnreadList::unread));
  SPOKE_TRY(all, node.call_for_all(api::kChannelsList, {}, &ChannelList::channels));
  for (const Unread& mark : marks.unread) {
    // An owner can also read their agents' DMs, which need nothing of them.
    const auto channel = std::ranges::find(all.channels, mark.channel_id, &Channel::id);
    if (mark.count == 0 || channel == all.channels.end() || !contains(channel->party_ids, self)) {
      continue;
    }
    ListMessagesParams since{.channel = mark.channel_id.value};
    since.cursor = std::to_string(mark.read_seq);
    SPOKE_TRY(page, node.call(api::kMessagesList, since));
    found.has_more = found.has_more || page.next_cursor;
    for (Message& message : page.messages) {
      found.seen.push_back(message.id);
      if (message.author.id != self && !message.run_id &&
          std::ranges::count(mentions.messages, message.id, &Message::id) == 0)
        found.messages.push_back(std::move(message));
    }
  }
  for (const Message& each : mentions.messages) found.seen.push_back(each.id);
  std::ranges::sort(found.messages, {}, &Message::seq);
  return {};
}

void print_attention(const Attention& found) {
  if (found.size() > found.runs.size()) say("Needs you:");
  for (const Approval& each : found.approvals) {
    say(fmt::format("  {} asks to use {}: see `spoke approvals`  {}", each.requester, each.agent,
                    each.id.value));
  }
  for (const Question& each : found.questions) {
    say(fmt::format("  {} asks: {}  `spoke answer {}`", each.agent, first_line_of(each.text),
                    each.run_id.value));
  }
  for (const Message& each : found.messages) {
    say(fmt::format("  {} at {}: {}  {}", each.author.name, local_time(each.created_at),
                    first_line_of(each.text), each.thread_id.value));
  }
  if (!found.runs.empty()) say("Ended while you were away:");
  for (const Run& each : found.runs) {
    say(fmt::format("  {}  {} {}{}{}", each.id.value, each.agent,
                    printable_line(node::describe(each)), each.change ? ", with a change" : "",
                    each.text.empty() ? "" : ": " + first_line_of(each.text)));
  }
}

Result<> show_inbox(const Context& context, bool clear) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, load_attention(node));
  if (context.json || found.size() == 0) {
    SPOKE_CHECK(report(context, encode(found), "Nothing needs you."));
  } else {
    print_attention(found);
  }
  if (found.has_more) note("There is more, which shows once these are cleared.");
  if (!clear) {
    if (!found.messages.empty() || !found.runs.empty())
      note("`spoke inbox --clear` marks these as seen.");
    return {};
  }
  SeenParams seen;
  for (const Run& run : found.runs) seen.run_ids.push_back(run.id);
  SPOKE_CHECK(node.call(api::kRunsMarkSeen, seen));
  for (auto from = found.seen.begin(); from != found.seen.end();) {
    const auto to = std::ranges::next(from, kMostListed, found.seen.end());
    SPOKE_CHECK(node.call(api::kUnreadMarkSeen, {{from, to}}));
    from = to;
  }
  return {};
}

}  // namespace

Result<Attention> load_attention(const NodeClient& node) {
  SPOKE_TRY(hub, node.call(api::kHubStatus));
  SPOKE_CHECK(check_capability(hub, api::kRunsMarkSeen.rules.since, "the inbox"));
  SPOKE_TRY(approvals, node.call_for_all(api::kApprovalsList, {}, &ApprovalList::approvals));
  SPOKE_TRY(questions, node.call_for_all(api::kQuestionsList, {}, &QuestionList::questions));
  ListRunsParams unseen{newest(kMostListed)};
  unseen.unseen = true;
  SPOKE_TRY(runs, node.call(api::kRunsList, unseen));
  const Author& self = hub.caller;
  Attention found{
      .approvals = approvals.approvals, .questions = questions.questions, .runs = runs.runs};
  std::erase_if(found.approvals, [&](const Approval& each) { return each.owner_id != self.id; });
  std::erase_if(found.questions, [&](const Question& each) { return each.asker_id != self.id; });
  std::ranges::reverse(found.runs);
  SPOKE_CHECK(add_messages(node, self.id, found));
  found.has_more = found.has_more || runs.next_cursor;
  return found;
}

void add_inbox_command(Command& program, const Context& context) {
  const auto clear = std::make_shared<bool>(false);
  program.add("inbox", "List what needs you, and what ended while you were away")
      .group(kTalking)
      .flag("--clear", *clear, "Also mark the messages and runs that it lists as seen")
      .action([&context, clear] { return show_inbox(context, *clear); });
}

}  // namespace spoke::node
