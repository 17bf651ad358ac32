#include <fmt/core.h>

#include "hub/changes/founding.hpp"
#include "hub/changes/messages.hpp"
#include "hub/changes/tasks.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/domain/handles.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/agents.hpp"
#include "hub/store/rows/events.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestTopic = 1 * kKiB;

Result<std::string> free_name(ReadTx& tx, const std::string& wanted) {
  SPOKE_TRY(name, clean_channel_name(wanted));
  const auto taken = channel_by_name(tx, name);
  if (!taken) return name;
  return fail(Errc::conflict,
              fmt::format("#{} already exists{}", name, taken->archived ? ", archived" : ""));
}

Result<OneChannel> create(Call& call, const CreateChannelParams& params) {
  SPOKE_TRY(name, free_name(call.tx, params.name));
  const StoredChannel channel = ensure_public_channel(call.tx, name);
  set_joined(call.tx, call.caller.self.id, channel.id, true);
  return OneChannel{channel};
}

// A node tool's runs are in a DM with it, which never has a message.
bool is_with_tool(ReadTx& tx, const Channel& channel) {
  return std::ranges::any_of(channel.party_ids, [&](const PrincipalId& party) {
    const auto agent = agent_by_id(tx, party);
    return agent && is_tool(*agent);
  });
}

Result<ChannelList> list(ReadCall& call, const ListChannelsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Channel> page(limit);
  scan_channels(call.tx, params.cursor.value_or(""), [&](const StoredChannel& channel) {
    const bool wanted = may_see(call.caller.viewer, channel.audience) &&
                        (params.include_archived || !channel.archived) &&
                        !is_with_tool(call.tx, channel);
    return !wanted || page.add(channel, channel.id.value);
  });
  return page.as<ChannelList>();
}

Result<OneChannel> get(ReadCall& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  return OneChannel{channel};
}

Result<OneChannel> open(Call& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  ensure_channel(call.tx, channel);
  return OneChannel{channel};
}

// Everyone starts in #general, and the ledger finds #tasks by its name and always posts there.
Result<> check_stays_in_use(const std::string& old_name, const Channel& changed) {
  const bool moved = changed.name != old_name || changed.archived;
  if (old_name == kGeneralChannel && moved)
    return fail(Errc::forbidden, "#general cannot be renamed or archived");
  if ((old_name == kTaskChannel || changed.name == kTaskChannel) && (moved || changed.read_only)) {
    return fail(Errc::forbidden, "#tasks is the task ledger's: only its topic can change");
  }
  return {};
}

Result<OneChannel> update(Call& call, const UpdateChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  if (channel.kind == ChannelKind::dm) return fail(Errc::forbidden, "a DM has no settings");
  if (call.caller.role != Role::admin) {
    if (params.name || params.archived.has_value() || params.read_only.has_value()) {
      return fail(Errc::forbidden, "only an admin can change more of a channel than its topic");
    }
    SPOKE_CHECK(find_channel_to_post(call, channel.id.value));
  }
  const std::string old_name = channel.name;
  if (params.name && lookup_name(*params.name) != old_name) {
    SPOKE_TRY(name, free_name(call.tx, *params.name));
    channel.name = name;
  }
  channel.topic = params.topic.value_or(channel.topic);
  SPOKE_CHECK(check_size("topic", channel.topic, kLongestTopic));
  channel.archived = params.archived.value_or(channel.archived);
  channel.read_only = params.read_only.value_or(channel.read_only);
  SPOKE_CHECK(check_stays_in_use(old_name, channel));
  update_channel(call.tx, channel);
  OneChannel result{channel};
  call.tx.erased = true;  // Its old topic.
  append_event(call.tx, api::kChannelUpdated, result, {.latest_of = channel.id.value});
  return result;
}

template <bool kJoined>
Result<OneChannel> set_membership(Call& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  if (channel.kind == ChannelKind::channel) {
    set_joined(call.tx, call.caller.self.id, channel.id, kJoined);
  }
  return OneChannel{channel};
}

Result<OneChannel> remove(Call& call, const ChannelParams& params) {
  SPOKE_TRY(channel, find_channel(call, params.channel));
  if (channel.kind == ChannelKind::dm || channel.name == kGeneralChannel) {
    return fail(Errc::forbidden, "#general and DMs cannot be deleted");
  }
  channel.topic.clear();
  delete_channel(call.tx, channel);
  return OneChannel{channel};
}

}  // namespace

Methods channel_methods() {
  return {
      method(api::kChannelsCreate, create),
      method(api::kChannelsList, list),
      method(api::kChannelsGet, get),
      method(api::kChannelsOpen, open),
      method(api::kChannelsUpdate, update),
      method(api::kChannelsJoin, set_membership<true>),
      method(api::kChannelsLeave, set_membership<false>),
      method(api::kChannelsDelete, remove),
  };
}

}  // namespace spoke::hub
