#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// Channels and DMs.
namespace spoke {

struct CreateChannelParams {
  std::string name;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(CreateChannelParams, (), (name, idempotency_key))

struct OneChannel {
  Channel channel;
};
BOOST_DESCRIBE_STRUCT(OneChannel, (), (channel))

struct ListChannelsParams : PageParams {
  bool include_archived = false;
};
BOOST_DESCRIBE_STRUCT(ListChannelsParams, (PageParams), (include_archived))

struct ChannelList {
  std::vector<Channel> channels;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ChannelList, (), (channels, next_cursor))

struct ChannelParams {
  std::string channel;
};
BOOST_DESCRIBE_STRUCT(ChannelParams, (), (channel))

struct UpdateChannelParams : ChannelParams {
  std::optional<std::string> name;
  std::optional<std::string> topic;
  std::optional<bool> archived;
  std::optional<bool> read_only;
};
BOOST_DESCRIBE_STRUCT(UpdateChannelParams, (ChannelParams), (name, topic, archived, read_only))

namespace api {

inline constexpr Write<CreateChannelParams, OneChannel> kChannelsCreate{
    "channels.create", {.role = Role::member, .agents = true}, "Make a public channel."};

inline constexpr Read<ListChannelsParams, ChannelList> kChannelsList{
    "channels.list", {.agents = true}, "The public channels and the caller's DMs."};

inline constexpr Read<ChannelParams, OneChannel> kChannelsGet{
    "channels.get", {.agents = true}, "One channel or DM."};

inline constexpr Write<ChannelParams, OneChannel> kChannelsOpen{
    "channels.open",
    {.role = Role::member},
    "One channel or DM. A DM that has no message yet is in the lists from now on."};

inline constexpr Write<UpdateChannelParams, OneChannel> kChannelsUpdate{
    "channels.update",
    {.role = Role::member},
    "Set a channel's topic; or as an admin rename it, archive it or make it read-only."};

inline constexpr Write<ChannelParams, OneChannel> kChannelsJoin{
    "channels.join", {.agents = true}, "Get a channel's messages in one's inbox."};

inline constexpr Write<ChannelParams, OneChannel> kChannelsLeave{
    "channels.leave",
    {.agents = true},
    "Keep a channel's messages out of one's inbox, but for mentions."};

inline constexpr Write<ChannelParams, OneChannel> kChannelsDelete{
    "channels.delete",
    {.role = Role::admin, .essential = true},
    "Delete a channel with its messages, and cancel its runs."};

inline constexpr Event<OneChannel> kChannelCreated{"channel.created"};
inline constexpr Event<OneChannel> kChannelUpdated{"channel.updated"};
inline constexpr Event<OneChannel> kChannelDeleted{"channel.deleted"};

}  // namespace api
}  // namespace spoke
