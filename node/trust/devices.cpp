#include "node/trust/devices.hpp"

#include "shared/crypto/key.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

const std::string kKnownDevices =
    "SELECT id, member_id, member, label, vouched_by, revoked FROM devices WHERE node_id = $1 ";

std::string private_key_of(sql::Database& db, const NodeId& node) {
  const char* const query = "SELECT private_key FROM device_keys WHERE node_id = $1";
  if (auto key = db.one<std::string>(query, node)) return std::move(*key);
  // A command and its node may both come here first.
  db.run("INSERT OR IGNORE INTO device_keys (node_id, private_key) VALUES ($1, $2)", node,
         new_private_key());
  return db.get<std::string>(query, node);
}

}  // namespace

KnownDevice as_known(const Device& device) {
  return {device.id, device.member_id, device.member, device.label};
}

Devices::Devices(sql::Database& db, const Membership& membership)
    : db_(db),
      node_(membership.node_id),
      owner_(membership.member_id),
      owner_name_(membership.member),
      key_(private_key_of(db, node_)) {}

std::optional<KnownDevice> Devices::find(const PrincipalId& member, const DeviceId& id) const {
  return db_.one<KnownDevice>(kKnownDevices + "AND id = $2 AND member_id = $3", node_, id, member);
}

bool Devices::is_trusted(const PrincipalId& member, const DeviceId& id) const {
  if (id == key_.id()) return member == owner_;
  const auto known = find(member, id);
  return known && !known->revoked;
}

bool Devices::is_trusted_for_anyone(const DeviceId& id) const {
  return id == key_.id() ||
         db_.one<KnownDevice>(kKnownDevices + "AND id = $2 AND revoked = 0", node_, id);
}

bool Devices::is_revoked(const DeviceId& id) const {
  return !is_trusted_for_anyone(id) &&
         db_.one<KnownDevice>(kKnownDevices + "AND id = $2", node_, id);
}

bool Devices::knows(const PrincipalId& member) const {
  return db_.one<KnownDevice>(kKnownDevices + "AND member_id = $2", node_, member).has_value();
}

std::vector<KnownDevice> Devices::all() const {
  return db_.all<KnownDevice>(kKnownDevices + "ORDER BY member, rowid", node_);
}

void Devices::save(const KnownDevice& device, const Signature& own_vouch) {
  if (device.id == key_.id()) return;
  db_.run(
      "INSERT OR REPLACE INTO devices (node_id, id, member_id, member, label, vouched_by, revoked, "
      "own_vouch) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
      node_, device.id, device.member_id, device.member, device.label, device.vouched_by,
      device.revoked, own_vouch);
}

void Devices::trust(const KnownDevice& device) {
  if (device.member_id != owner_) return save(device);
  save(device, key_.sign({.act = Act::vouch, .subject = device.id.value}));
}

void Devices::revoke(const KnownDevice& device) {
  KnownDevice revoked = find(device.member_id, device.id).value_or(device);
  revoked.revoked = true;
  save(revoked);
}

std::vector<KnownDevice> Devices::trusted_through(const DeviceId& id) const {
  return db_.all<KnownDevice>(
      "WITH RECURSIVE through (id) AS (SELECT $2 UNION "
      "SELECT d.id FROM devices d JOIN through t ON d.vouched_by = t.id WHERE d.node_id = $1) " +
          kKnownDevices + "AND revoked = 0 AND id <> $2 AND id IN through ORDER BY rowid",
      node_, id);
}

bool Devices::learn(const std::vector<Device>& listed) {
  bool has_vouched = false;
  for (const Device& device : listed) {
    const auto known = find(device.member_id, device.id);
    if (device.revoked) {
      if (known && !known->revoked) revoke(*known);
    } else if (spend_pairing(device) && !(known && known->revoked)) {
      trust(as_known(device));
      has_vouched = true;
    } else if (known && known->label.empty() && !device.label.empty()) {
      db_.run("UPDATE devices SET label = $3 WHERE node_id = $1 AND id = $2", node_, device.id,
              device.label);
    }
  }
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const Device& voucher : listed) has_grown = follow_vouches(voucher, listed) || has_grown;
  }
  return has_vouched;
}

bool Devices::follow_vouches(const Device& voucher, const std::vector<Device>& listed) {
  if (!is_trusted(voucher.member_id, voucher.id)) return false;
  bool has_grown = false;
  for (const std::string& vouch : voucher.vouches) {
    const DeviceId id{peek_at(vouch).value_or(Statement{}).subject.value_or("")};
    const auto device = std::ranges::find_if(listed, [&](const Device& each) {
      return each.id == id && each.member_id == voucher.member_id;
    });
    if (device == listed.end() || id == key_.id() || find(voucher.member_id, id) || is_revoked(id))
      continue;
    const auto opened = open_signature(vouch);
    if (!opened || opened->act != Act::vouch || opened->device != voucher.id) continue;
    save({id, voucher.member_id, voucher.member, device->label, voucher.id, device->revoked});
    has_grown = true;
  }
  return has_grown;
}

// A device keeps showing its proof, which must not take a second use of a link that has several.
bool Devices::spend_pairing(const Device& device) {
  if (device.member_id != owner_ || !device.pairing || device.pairing->device_id != key_.id())
    return false;
  const auto secrets = db_.all<std::string>(
      "SELECT secret FROM pairings WHERE node_id = $1 AND uses > 0 AND expires_at > $2 "
      "AND INSTR(used_by, $3) = 0",
      node_, current_time(), device.id);
  const auto secret =
      std::ranges::find(secrets, device.pairing->proof,
                        [&](const std::string& each) { return pairing_proof(each, device.id); });
  if (secret == secrets.end()) return false;
  db_.run("UPDATE pairings SET uses = uses - 1, used_by = used_by || ' ' || $2 WHERE secret = $1",
          *secret, device.id);
  return true;
}

RegisterDeviceParams Devices::registration() const {
  return {{key_.id()},
          db_.one<Pairing>("SELECT pairing_device_id AS device_id, pairing_proof AS proof "
                           "FROM device_keys WHERE node_id = $1 AND pairing_proof IS NOT NULL",
                           node_),
          db_.all<std::string>("SELECT own_vouch FROM devices WHERE node_id = $1 "
                               "AND own_vouch IS NOT NULL ORDER BY rowid DESC LIMIT $2",
                               node_, kMostDevices)};
}

LinkMaker Devices::offer_pairing(std::int64_t uses, TimePoint expires_at) {
  LinkMaker maker{key_.id(), random_text(kPairingSecretLength)};
  db_.run("DELETE FROM pairings WHERE uses = 0 OR expires_at <= $1", current_time());
  db_.run("INSERT INTO pairings (secret, node_id, uses, expires_at) VALUES ($1, $2, $3, $4)",
          maker.secret, node_, uses, expires_at);
  return maker;
}

void Devices::accept_pairing(const LinkMaker& maker) {
  trust({maker.device, owner_, owner_name_});
  db_.run("UPDATE device_keys SET pairing_device_id = $2, pairing_proof = $3 WHERE node_id = $1",
          node_, maker.device, pairing_proof(maker.secret, key_.id()));
}

}  // namespace spoke::node
