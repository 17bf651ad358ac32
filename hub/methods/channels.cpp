#include "hub/domain/handles.hpp"
#include "hub/methods/founding.hpp"
#include "hub/methods/lookup.hpp"
#include "hub/methods/method.hpp"
#include "hub/methods/paging.hpp"
#include "hub/methods/posting.hpp"
#include "hub/methods/run_life.hpp"
#include "hub/store/events.hpp"
#include "hub/store/tools.hpp"

namespace spoke::hub {
namespace {

struct CreateParams {
  std::string name;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(CreateParams, (), (name, idempotency_key))

struct ChannelParams {
  std::string channel;
};
BOOST_DESCRIBE_STRUCT(ChannelParams, (), (channel))

Result<OneChannel> create(Call& call, const CreateParams& params) {
  SPOKE_TRY(name, clean_channel_name(params.name));
  if (channel_by_name(call.tx, name)) return fail(Errc::conflict, "#" + name + " already exists");
  const StoredChannel channel = ensure_public_channel(call.tx, name);
  set_joined(call.tx, call.caller.self.id, channel.id, true);
  return OneChannel{channel};
}

Result<ChannelList> list(Call& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Channel> page(limit);
  scan_channels(call.tx, params.cursor.value_or(""), [&](const StoredChannel& channel) {
    return !may_see(call.caller.viewer, channel.audience) || page.add(channel, channel.id.value);
  });
  return page.as<ChannelList>();
}

Result<OneChannel> get(Call& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  return OneChannel{channel};
}

template <bool kJoined>
Result<OneChannel> set_membership(Call& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  if (channel.kind == ChannelKind::channel) {
    set_joined(call.tx, call.caller.self.id, channel.id, kJoined);
  }
  return OneChannel{channel};
}

// The runs themselves stay, without their words, so that usage still adds up.
void clear_thread(Call& call, const ThreadId& thread) {
  for (const StoredRun& run : runs_in_thread(call.tx, thread)) {
    cancel_run(call, run);
    erase_answer(call.tx, run.id);
    erase_tool_args(call.tx, run.id);
    erase_request_detail(call.tx, run.id);
  }
  std::vector<Seq> seqs;
  scan_thread(call.tx, thread, {Order::desc}, [&](const StoredMessage& message) {
    seqs.push_back(message.seq);
    return true;
  });
  for (const Seq seq : seqs) {
    if (const auto message = message_by_seq(call.tx, seq)) delete_message(call, *message);
  }
}

Result<OneChannel> remove(Call& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  if (channel.kind == ChannelKind::dm || channel.name == kGeneralChannel) {
    return fail(Errc::forbidden, "#general and DMs cannot be deleted");
  }
  std::vector<ThreadId> threads;
  scan_thread_starts(call.tx, channel.id, {}, [&](const StoredMessage& first) {
    threads.push_back(first.thread_id);
    return true;
  });
  // A run outlives its thread if every message there has been deleted.
  for (const StoredRun& run : unfinished_runs(call.tx)) {
    if (run.channel_id == channel.id) threads.push_back(run.thread_id);
  }
  for (const ThreadId& thread : threads) clear_thread(call, thread);
  erase_channel(call.tx, channel.id);
  OneChannel result{channel};
  append_event(call.tx, {"channel.deleted", encode(result)});
  return result;
}

}  // namespace

Methods channel_methods() {
  constexpr Traits kOwnInbox{.writes = true, .agents = true};
  return {
      method("channels.create", {.role = Role::member, .writes = true, .agents = true}, create,
             "Make a public channel."),
      method("channels.list", {.agents = true}, list, "The public channels and the caller's DMs."),
      method("channels.get", {.agents = true}, get, "One channel or DM."),
      method("channels.join", kOwnInbox, set_membership<true>,
             "Get a channel's messages in one's inbox."),
      method("channels.leave", kOwnInbox, set_membership<false>,
             "Keep a channel's messages out of one's inbox, but for mentions."),
      method("channels.delete", {.role = Role::admin, .writes = true}, remove,
             "Delete a channel with its messages, and cancel its runs."),
  };
}

}  // namespace spoke::hub
