#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"
#include "shared/base/error.hpp"

// The hub itself: its identity, its state and its public address.
namespace spoke {

struct IdentifyParams {
  std::string nonce;
};
BOOST_DESCRIBE_STRUCT(IdentifyParams, (), (nonce))

// The result of `hub.identify`. The key and signature are DER in base64url.
struct Identification {
  std::string key;
  std::string fingerprint;
  std::vector<std::string> addresses;
  std::string signature;
};
BOOST_DESCRIBE_STRUCT(Identification, (), (key, fingerprint, addresses, signature))

struct HubStatus {
  std::string version;
  std::string workspace;
  Author caller;
  Role role = Role::viewer;
  Seq seq = 0;
  std::string epoch;
  std::string url;  // What invites use.
  std::optional<std::string> share_url;
  std::string http_url;  // The plain listener, as the hub's own machine reaches it.
  std::optional<Capability> capability;
};
BOOST_DESCRIBE_STRUCT(HubStatus, (),
                      (version, workspace, caller, role, seq, epoch, url, share_url, http_url,
                       capability))

struct HubHealth : HubStatus {
  std::optional<Error> problem;  // Why the hub cannot store writes.
};
BOOST_DESCRIBE_STRUCT(HubHealth, (HubStatus), (problem))

struct ShareParams {
  std::string holder;
  std::optional<std::string> url;
  std::optional<std::string> beacon;  // An ntfy server, at which to publish the hub's addresses.
};
BOOST_DESCRIBE_STRUCT(ShareParams, (), (holder, url, beacon))

// Where a node that has lost its hub can look up the hub's addresses.
struct Beacon {
  std::string server;  // An ntfy server.
  std::string secret;  // The topic and the key both follow from it.
  bool operator==(const Beacon&) const = default;
};
BOOST_DESCRIBE_STRUCT(Beacon, (), (server, secret))

struct OneBeacon {
  std::optional<Beacon> beacon;
};
BOOST_DESCRIBE_STRUCT(OneBeacon, (), (beacon))

inline constexpr const char* kPublicNtfy = "https://ntfy.sh";

// The text that the signature covers.
std::string identify_statement(std::string_view nonce, const std::vector<std::string>& addresses);

// The hub advertises a share URL only while its holder keeps renewing it, so that a `spoke share`
// that is killed leaves no dead address in invites.
inline constexpr Duration kShareLease = std::chrono::seconds(6);

namespace api {

inline constexpr Read<IdentifyParams, Identification> kHubIdentify{
    "hub.identify",
    {.open = true},
    "Prove which hub this is: its key and addresses, signed together with a nonce."};

inline constexpr Read<Nothing, HubHealth> kHubStatus{
    "hub.status",
    {.agents = true},
    "Who the caller is, where the log stands, which address invites use, and any `problem` "
    "that keeps the hub from storing writes."};

inline constexpr Write<ShareParams, HubStatus> kHubShare{
    "hub.share",
    {.role = Role::admin, .unmetered = true, .essential = true},
    "Lease the public URL for a few seconds, or without `url` give it up."};

inline constexpr Read<Nothing, OneBeacon> kHubBeacon{
    "hub.beacon",
    {.nodes_only = true, .since = 4},
    "Where the hub publishes its addresses, if it does. Removing a member changes the `secret`."};

inline constexpr Event<Nothing> kBeaconUpdated{"beacon.updated"};

}  // namespace api
}  // namespace spoke
