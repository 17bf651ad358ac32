#pragma once

#include "hub/store/rows/credentials.hpp"
#include "shared/api/devices.hpp"

namespace spoke::hub {

struct StoredDevice : Device {
  CredentialId credential_id;
};
BOOST_DESCRIBE_STRUCT(StoredDevice, (Device), (credential_id))

// Oldest first.
std::vector<StoredDevice> devices_of(ReadTx& tx, const PrincipalId& member);
std::optional<StoredDevice> device_by_id(ReadTx& tx, const PrincipalId& member, const DeviceId& id);

// Adds it, or changes all but whether it is revoked.
void save_device(Tx& tx, const Credential& credential, const std::string& label,
                 const RegisterDeviceParams& device);
void mark_device_revoked(Tx& tx, const Device& device);
void erase_device(Tx& tx, const Device& device);

}  // namespace spoke::hub
