#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"

// People, their sign-ins, and API keys.
namespace spoke {

struct CreateKeyParams {
  std::string name;
  std::optional<Role> role;
};
BOOST_DESCRIBE_STRUCT(CreateKeyParams, (), (name, role))

// A principal with one credential, which is not a person.
struct ApiKey : Member {
  std::string creator;
  PrincipalId creator_id;
};
BOOST_DESCRIBE_STRUCT(ApiKey, (Member), (creator, creator_id))

struct OneKey {
  ApiKey key;
};
BOOST_DESCRIBE_STRUCT(OneKey, (), (key))

struct NewKey : OneKey {
  std::string token;
  std::optional<std::string> hub_url;  // For SPOKE_HUB_URL. Its fragment pins the hub's key.
};
BOOST_DESCRIBE_STRUCT(NewKey, (OneKey), (token, hub_url))

struct KeyList {
  std::vector<ApiKey> keys;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(KeyList, (), (keys, next_cursor))

struct KeyParams {
  std::string key;
};
BOOST_DESCRIBE_STRUCT(KeyParams, (), (key))

struct MemberList {
  std::vector<Member> members;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(MemberList, (), (members, next_cursor))

struct MemberParams {
  std::string member;
};
BOOST_DESCRIBE_STRUCT(MemberParams, (), (member))

struct OneMember {
  Member member;
};
BOOST_DESCRIBE_STRUCT(OneMember, (), (member))

struct UpdateMemberParams : MemberParams {
  Role role = Role::viewer;
};
BOOST_DESCRIBE_STRUCT(UpdateMemberParams, (MemberParams), (role))

// A member's credential that is not a node's.
struct SignIn {
  CredentialId id;
  TimePoint created_at;
  std::optional<std::string> label;  // What its browser called itself.
  std::optional<NodeId> node_id;     // Revoking this node ends it.
  std::optional<std::string> node;
};
BOOST_DESCRIBE_STRUCT(SignIn, (), (id, created_at, label, node_id, node))

struct Session : SignIn {
  bool current = false;  // The caller's own.
};
BOOST_DESCRIBE_STRUCT(Session, (SignIn), (current))

struct SessionList {
  std::vector<Session> sessions;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(SessionList, (), (sessions, next_cursor))

struct RevokeSessionsParams {
  std::optional<CredentialId> session_id;
  bool all = false;
};
BOOST_DESCRIBE_STRUCT(RevokeSessionsParams, (), (session_id, all))

struct RevokedSessions {
  std::vector<Session> sessions;
};
BOOST_DESCRIBE_STRUCT(RevokedSessions, (), (sessions))

struct SignedOut {
  std::string workspace;
};
BOOST_DESCRIBE_STRUCT(SignedOut, (), (workspace))

namespace api {

inline constexpr Write<CreateKeyParams, NewKey> kKeysCreate{
    "keys.create",
    {.role = Role::admin, .people = true},
    "Make an API key, a `member` by default. Its token is shown only this once."};

inline constexpr Read<PageParams, KeyList> kKeysList{
    "keys.list", {}, "The API keys, without their tokens."};

inline constexpr Write<KeyParams, OneKey> kKeysRevoke{
    "keys.revoke",
    {.role = Role::admin, .essential = true},
    "End an API key by name or id: its connections close and its runs are cancelled."};

inline constexpr Read<PageParams, MemberList> kMembersList{
    "members.list", {.agents = true}, "The people in the workspace."};

inline constexpr Read<MemberParams, OneMember> kMembersGet{
    "members.get", {.agents = true}, "One member, or an API key."};

inline constexpr Write<UpdateMemberParams, OneMember> kMembersUpdate{
    "members.update", {.role = Role::admin, .essential = true}, "Change a member's role."};

inline constexpr Write<MemberParams, OneMember> kMembersRemove{
    "members.remove",
    {.role = Role::admin, .essential = true},
    "End a member's credentials and requests, and archive their agents. History stays."};

inline constexpr Read<PageParams, SessionList> kSessionsList{
    "sessions.list",
    {.people = true, .since = 1},
    "One's own sign-ins: those of browsers, and any other that is not a node's."};

inline constexpr Write<RevokeSessionsParams, RevokedSessions> kSessionsRevoke{
    "sessions.revoke",
    {.essential = true, .people = true, .since = 1},
    "End one of one's own sign-ins, and the links that it made. With `all`, end all but "
    "the caller's, and every link that would sign one in."};

inline constexpr Write<Nothing, SignedOut> kSessionsEnd{
    "sessions.end",
    {.essential = true, .people = true},
    "Sign out: the caller's credential ends, and a browser loses its cookie."};

inline constexpr Event<OneMember> kMemberJoined{"member.joined"};
inline constexpr Event<OneMember> kMemberUpdated{"member.updated"};
inline constexpr Event<OneMember> kMemberRemoved{"member.removed"};
inline constexpr Event<OneKey> kKeyCreated{"key.created"};
inline constexpr Event<OneKey> kKeyRevoked{"key.revoked"};
inline constexpr Event<SignedOut> kSessionEnded{"session.ended"};

}  // namespace api
}  // namespace spoke
