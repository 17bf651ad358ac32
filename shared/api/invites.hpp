#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// The links that let someone join or sign in.
namespace spoke {

struct CreateInviteParams {
  std::optional<Role> role;
  bool self = false;
  std::optional<std::int64_t> uses;
  std::optional<std::int64_t> expires_in_seconds;
};
BOOST_DESCRIBE_STRUCT(CreateInviteParams, (), (role, self, uses, expires_in_seconds))

struct Invitation {
  InviteId id;
  std::string url;
  TimePoint expires_at;
  bool local_only = false;  // Only the hub's own machine can open it.
};
BOOST_DESCRIBE_STRUCT(Invitation, (), (id, url, expires_at, local_only))

struct AcceptParams {
  std::string invite;
  std::optional<std::string> name;  // Not needed when the link signs in an existing member.
  std::optional<std::string> node;  // The machine's name.
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(AcceptParams, (), (invite, name, node, idempotency_key))

struct RedeemParams : AcceptParams {
  std::optional<std::string> label;
  bool replace = false;
};
BOOST_DESCRIBE_STRUCT(RedeemParams, (AcceptParams), (label, replace))

struct Joined {
  std::string token;
  Member member;
  std::string workspace;
  std::optional<NodeId> node_id;
};
BOOST_DESCRIBE_STRUCT(Joined, (), (token, member, workspace, node_id))

// Without its link, which is not kept.
struct OpenInvite {
  InviteId id;
  Role role = Role::member;
  std::optional<std::string> member;  // Whom it signs in; absent if it makes a new member.
  std::optional<std::string> creator;
  std::int64_t uses_left = 0;
  TimePoint expires_at;
};
BOOST_DESCRIBE_STRUCT(OpenInvite, (), (id, role, member, creator, uses_left, expires_at))

struct InviteList {
  std::vector<OpenInvite> invites;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(InviteList, (), (invites, next_cursor))

struct InviteParams {
  InviteId invite_id;
};
BOOST_DESCRIBE_STRUCT(InviteParams, (), (invite_id))

struct OneInvite {
  OpenInvite invite;
};
BOOST_DESCRIBE_STRUCT(OneInvite, (), (invite))

struct PreviewInviteParams {
  std::string invite;
};
BOOST_DESCRIBE_STRUCT(PreviewInviteParams, (), (invite))

struct InvitePreview {
  std::string workspace;
  OpenInvite invite;
};
BOOST_DESCRIBE_STRUCT(InvitePreview, (), (workspace, invite))

namespace api {

inline constexpr Read<PreviewInviteParams, InvitePreview> kInvitesPreview{
    "invites.preview", {.open = true, .since = 5}, "What an invite link offers. It stays unused."};

inline constexpr Write<CreateInviteParams, Invitation> kInvitesCreate{
    "invites.create",
    {.essential = true, .people = true},
    "Make an invite link: for a new member, which takes an admin, or for oneself."};

inline constexpr Write<RedeemParams, Joined> kInvitesAccept{
    "invites.accept",
    {.open = true, .essential = true},
    "Redeem an invite link for a credential; with `node`, for a node's. A browser that is "
    "signed in there as someone else gets a `conflict`, unless it gives `replace`."};

inline constexpr Read<PageParams, InviteList> kInvitesList{
    "invites.list",
    {.people = true},
    "The invites that can still be used: one's own sign-in links, or as an admin all."};

inline constexpr Write<InviteParams, OneInvite> kInvitesRevoke{
    "invites.revoke", {.essential = true, .people = true}, "Make an invite link useless."};

inline constexpr Event<Nothing> kInviteUpdated{"invite.updated"};

}  // namespace api
}  // namespace spoke
