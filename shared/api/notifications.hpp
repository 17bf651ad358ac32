#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"

// Telling a member, on their desktops and their phone, that something waits for them.
namespace spoke {

struct NotificationSettings {
  std::optional<std::string> phone_url;  // An ntfy topic. Whoever knows it gets the notifications.
  std::vector<NodeId> desktop_node_ids;
};
BOOST_DESCRIBE_STRUCT(NotificationSettings, (), (phone_url, desktop_node_ids))

// What is absent stays as it is.
struct SetNotificationsParams {
  std::optional<bool> phone;    // Turning it off and on again makes a new topic.
  std::optional<bool> desktop;  // That of the node which calls.
};
BOOST_DESCRIBE_STRUCT(SetNotificationsParams, (), (phone, desktop))

// It holds names, and nothing that anyone wrote.
struct Notification {
  std::string text;
  std::string url;  // The web app's page for it.
};
BOOST_DESCRIBE_STRUCT(Notification, (), (text, url))

namespace api {

inline constexpr Read<Nothing, NotificationSettings> kNotificationsGet{
    "notifications.get", {.people = true, .since = 4}, "Where the caller's notifications go."};

inline constexpr Write<SetNotificationsParams, NotificationSettings> kNotificationsSet{
    "notifications.set",
    {.people = true, .since = 4},
    "Turn the caller's notifications on or off, for their `phone` or for the calling node's "
    "`desktop`."};

inline constexpr Write<Nothing, NotificationSettings> kNotificationsTest{
    "notifications.test", {.people = true, .since = 4}, "Send the caller a notification."};

inline constexpr Event<Nothing> kNotificationsUpdated{"notifications.updated"};
inline constexpr Event<Notification> kNotificationSent{"notification.sent"};

}  // namespace api
}  // namespace spoke
