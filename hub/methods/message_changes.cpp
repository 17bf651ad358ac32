#include <fmt/core.h>

#include "hub/changes/messages.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/method.hpp"
#include "hub/store/rows/agents.hpp"
#include "shared/api/messages.hpp"

// What can happen to a message after it is posted.
namespace spoke::hub {
namespace {

constexpr std::size_t kLongestEmoji = 64;
constexpr std::size_t kMostEmojis = 50;

Result<StoredMessage> find_message_to_change(Call& call, const MessageId& id) {
  SPOKE_TRY(message, find_message(call, id));
  SPOKE_CHECK(find_channel_to_post(call, message.channel_id.value));
  return std::move(message);
}

Result<OneMessage> edit(Call& call, const EditParams& params) {
  SPOKE_CHECK(check_message_text(params.text, call.limits.input));
  SPOKE_TRY(message, find_message_to_change(call, params.message_id));
  if (message.author.id != call.caller.self.id || message.forwarded_from) {
    return fail(Errc::forbidden, "only who wrote a message can edit it");
  }
  if (message.text == params.text) return OneMessage{std::move(message)};
  return OneMessage{edit_message(call, std::move(message), params.text)};
}

Result<OneMessage> pin(Call& call, const PinParams& params) {
  SPOKE_TRY(message, find_message_to_change(call, params.message_id));
  if (message.pinned != params.remove) return OneMessage{std::move(message)};
  message.pinned = !params.remove;
  return OneMessage{save_message(call.tx, std::move(message))};
}

// People may react to what is announced in a read-only channel.
Result<OneMessage> react(Call& call, const ReactParams& params) {
  const std::string& emoji = params.emoji;
  SPOKE_CHECK(check_size("emoji", emoji, kLongestEmoji));
  if (emoji.empty() || emoji.find(' ') != std::string::npos || printable_line(emoji) != emoji) {
    return fail(Errc::invalid_request, "`emoji` must be an emoji or one word");
  }
  SPOKE_TRY(message, find_message(call, params.message_id));
  SPOKE_TRY(channel, find_channel(call, message.channel_id.value));
  SPOKE_CHECK(check_not_archived(channel));
  if (!set_reaction(call.tx, message.id, emoji, call.caller.self.id, !params.remove)) {
    return OneMessage{std::move(message)};
  }
  if (std::ranges::count(message.reactions, emoji, &Reaction::emoji) == 0) {
    message.reactions.push_back({emoji});
  }
  if (message.reactions.size() > kMostEmojis) {
    return fail(Errc::too_large, fmt::format("a message takes at most {} emojis", kMostEmojis));
  }
  return OneMessage{save_message(call.tx, std::move(message))};
}

Result<Deleted> remove(Call& call, const MessageParams& params) {
  SPOKE_TRY(message, find_message(call, params.message_id));
  const auto agent = agent_by_id(call.tx, message.author.id);
  SPOKE_CHECK(require_owner_or_admin(call, agent ? agent->owner_id : message.author.id,
                                     "delete a message"));
  return delete_and_announce(call, message);
}

}  // namespace

Methods message_change_methods() {
  return {
      method(api::kMessagesEdit, edit),
      method(api::kMessagesReact, react),
      method(api::kMessagesPin, pin),
      method(api::kMessagesDelete, remove),
  };
}

}  // namespace spoke::hub
