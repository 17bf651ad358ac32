#pragma once

#include "shared/base/shapes.hpp"
#include "shared/net/tls.hpp"
#include "shared/sql/database.hpp"

namespace spoke::node {

struct Membership {
  NodeId node_id;
  std::string label;  // What --workspace calls it: the workspace's name, numbered if that clashes.
  std::string workspace;
  std::string url;
  std::string fingerprint;
  std::optional<std::string> tls_fingerprint;
  std::string token;
  PrincipalId member_id;
  std::string member;
  bool revoked = false;
  std::vector<std::string> other_urls;  // More addresses of the same hub, for when `url` fails.
};
BOOST_DESCRIBE_STRUCT(Membership, (),
                      (node_id, label, workspace, url, fingerprint, tls_fingerprint, token,
                       member_id, member, revoked, other_urls))

inline constexpr std::size_t kMostAddresses = 16;  // Of one hub.

net::Pins pins_of(const Membership& membership);

// The same membership once for each of its hub's addresses, each with that address alone.
std::vector<Membership> at_each_address(const Membership& membership);

// The default one first.
std::vector<Membership> load_memberships(sql::Database& db);
Result<Membership> choose_membership(sql::Database& db, const std::optional<std::string>& label);
Failure not_joined();

// It becomes the default, and takes the place of revoked ones in the same workspace.
// Their unsent messages move to its outbox, marked as refused.
Membership add_membership(sql::Database& db, Membership membership);
void make_default(sql::Database& db, const NodeId& id);
void set_hub_url(sql::Database& db, const std::string& fingerprint, const std::string& url,
                 const std::vector<std::string>& other_urls = {});
void set_revoked(sql::Database& db, const NodeId& id, bool revoked);
void erase_membership(sql::Database& db, const NodeId& id);

// The digest of the workspace instructions that this machine's owner has accepted.
std::string accepted_instructions(sql::Database& db, const NodeId& id);
void accept_instructions(sql::Database& db, const NodeId& id, const std::string& digest);

}  // namespace spoke::node
