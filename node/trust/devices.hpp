#pragma once

#include "node/state/memberships.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/crypto/signature.hpp"

namespace spoke::node {

struct KnownDevice {
  DeviceId id;
  PrincipalId member_id;
  std::string member;
  std::string label;
  std::optional<DeviceId> vouched_by;  // Absent if it was trusted on this machine.
  bool revoked = false;
};
BOOST_DESCRIBE_STRUCT(KnownDevice, (), (id, member_id, member, label, vouched_by, revoked))

// This node's own key in one workspace, and the keys that it believes there. As with SSH's
// authorized keys, the list is on this machine. A hub can shorten it, but only a trusted key or the
// machine's owner can add to it.
class Devices {
 public:
  Devices(sql::Database& db, const Membership& membership);

  const DeviceKey& key() const { return key_; }
  const PrincipalId& owner() const { return owner_; }
  const std::string& owner_name() const { return owner_name_; }

  bool is_trusted(const PrincipalId& member, const DeviceId& id) const;
  bool is_trusted_for_anyone(const DeviceId& id) const;
  bool is_revoked(const DeviceId& id) const;
  bool knows(const PrincipalId& member) const;  // Whether any of their keys is on the list.

  // These two leave out this node's own.
  std::optional<KnownDevice> find(const PrincipalId& member, const DeviceId& id) const;
  std::vector<KnownDevice> all() const;

  // For the owner's own decision, which undoes a revocation. This node vouches for a device of its
  // owner's, so that other nodes come to trust it too.
  void trust(const KnownDevice& device);
  void revoke(const KnownDevice& device);

  // The trusted devices that are so only through this one.
  std::vector<KnownDevice> trusted_through(const DeviceId& id) const;

  // Takes from the hub's list the revocations, the vouches of trusted keys, and the proofs that one
  // of this node's links was opened. True if `registration` has changed.
  bool learn(const std::vector<Device>& listed);

  RegisterDeviceParams registration() const;

  // The two ends of a link for the owner's next device, through which each vouches for the other.
  LinkMaker offer_pairing(std::int64_t uses, TimePoint expires_at);
  void accept_pairing(const LinkMaker& maker);

 private:
  void save(const KnownDevice& device, const Signature& own_vouch = std::nullopt);
  bool spend_pairing(const Device& device);
  bool follow_vouches(const Device& voucher, const std::vector<Device>& listed);

  sql::Database& db_;
  NodeId node_;
  PrincipalId owner_;
  std::string owner_name_;
  DeviceKey key_;
};

KnownDevice as_known(const Device& device);

}  // namespace spoke::node
