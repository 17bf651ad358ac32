#include "hub/store/rows/devices.hpp"

namespace spoke::hub {
namespace {

const std::string kDevices = R"sql(
  SELECT d.id, p.name AS member, d.member_id, d.label, d.node_id, d.created_at, d.revoked,
    d.pairing_device_id, d.pairing_proof, d.vouches, d.credential_id
  FROM devices d JOIN principals p ON p.id = d.member_id WHERE d.member_id = $1 )sql";

}  // namespace

std::vector<StoredDevice> devices_of(ReadTx& tx, const PrincipalId& member) {
  return tx.all<StoredDevice>(kDevices + "ORDER BY d.created_at, d.id", member);
}

std::optional<StoredDevice> device_by_id(ReadTx& tx, const PrincipalId& member,
                                         const DeviceId& id) {
  return tx.one<StoredDevice>(kDevices + "AND d.id = $2", member, id);
}

void save_device(Tx& tx, const Credential& credential, const std::string& label,
                 const RegisterDeviceParams& device) {
  tx.queue(
      "INSERT INTO devices (member_id, id, label, credential_id, node_id, created_at, vouches) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (member_id, id) "
      "DO UPDATE SET label = $3, credential_id = $4, node_id = $5, vouches = $7",
      credential.principal_id, device.device_id, label, credential.id, credential.node_id, tx.now,
      device.vouches);
  if (!device.pairing) return;
  tx.queue(
      "UPDATE devices SET pairing_device_id = $3, pairing_proof = $4 WHERE member_id = $1 AND id = "
      "$2",
      credential.principal_id, device.device_id, device.pairing->device_id, device.pairing->proof);
}

void mark_device_revoked(Tx& tx, const Device& device) {
  tx.queue("UPDATE devices SET revoked = 1 WHERE member_id = $1 AND id = $2", device.member_id,
           device.id);
}

void erase_device(Tx& tx, const Device& device) {
  tx.queue("DELETE FROM devices WHERE member_id = $1 AND id = $2", device.member_id, device.id);
}

}  // namespace spoke::hub
