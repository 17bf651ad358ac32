#include "hub/store/rows/devices.hpp"

#include <fmt/core.h>

#include "hub/changes/access.hpp"
#include "hub/dispatch/lookup.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/nodes.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestVouch = 512;

Result<RegisterDeviceParams> check_device(RegisterDeviceParams params) {
  if (!is_well_formed(params.device_id) ||
      (params.pairing && !is_well_formed(params.pairing->device_id))) {
    return fail(Errc::invalid_request, "`deviceId` must be a key's fingerprint");
  }
  if (params.pairing)
    SPOKE_CHECK(check_size("pairing.proof", params.pairing->proof, kLongestVouch));
  if (params.vouches.size() > kMostDevices) {
    return fail(Errc::too_large, fmt::format("a device has at most {} vouches", kMostDevices));
  }
  for (const std::string& vouch : params.vouches) {
    SPOKE_CHECK(check_size("vouches", vouch, kLongestVouch));
    if (split(vouch, " ") != std::vector{vouch})
      return fail(Errc::invalid_request, "`vouches` must be signatures");
  }
  return params;
}

// The oldest device that can no longer reach the hub gives way.
Result<> make_room(Tx& tx, const PrincipalId& member) {
  const auto devices = devices_of(tx, member);
  if (devices.size() < kMostDevices) return {};
  for (const StoredDevice& device : devices) {
    if (credential_by_id(tx, device.credential_id)) continue;
    erase_device(tx, device);
    return {};
  }
  return fail(Errc::conflict, fmt::format("a member has at most {} devices", kMostDevices),
              "revoke one with `spoke device revoke`");
}

Result<OneDevice> register_device(Call& call, const RegisterDeviceParams& params) {
  Tx& tx = call.tx;
  const Credential& credential = call.caller.credential;
  const PrincipalId& member = credential.principal_id;
  const auto before = device_by_id(tx, member, params.device_id);
  const bool is_same = before && before->credential_id == credential.id &&
                       before->vouches == params.vouches && !params.pairing;
  if (before && (before->revoked || is_same)) return OneDevice{*before};
  if (!before) SPOKE_CHECK(make_room(tx, member));

  const auto node = credential.node_id ? node_by_id(tx, *credential.node_id) : std::nullopt;
  save_device(tx, credential, node ? node->name : credential.label.value_or("a browser"), params);
  // The maker of the link has to hear of it, in order to vouch for this device.
  const auto maker =
      params.pairing ? device_by_id(tx, member, params.pairing->device_id) : std::nullopt;
  append_event(tx, api::kDeviceUpdated, {params.device_id},
               {.audience = {member}, .node_id = maker ? maker->node_id : std::nullopt});
  return OneDevice{device_by_id(tx, member, params.device_id).value_or(StoredDevice{})};
}

Result<DeviceList> list(ReadCall& call, const ListDevicesParams& params) {
  PrincipalId member = call.caller.self.id;
  if (params.member) {
    SPOKE_TRY(named, find_member(call.tx, *params.member));
    member = named.id;
  }
  const auto devices = devices_of(call.tx, member);
  return DeviceList{{devices.begin(), devices.end()}};
}

Result<OneDevice> revoke(Call& call, const DeviceParams& params) {
  Tx& tx = call.tx;
  auto device = device_by_id(tx, call.caller.self.id, params.device_id);
  if (!device) return not_found("device of yours", params.device_id.value);
  const bool has_access = credential_by_id(tx, device->credential_id).has_value();
  const auto node = device->node_id ? node_by_id(tx, *device->node_id) : std::nullopt;
  if (!has_access) {
    revoke_device(tx, *device);
  } else if (node) {
    revoke_machine(tx, *node, call.caller.credential.id, call.caller.self);
  } else {
    revoke_sign_in(tx, device->member_id, device->credential_id);
  }
  device->revoked = true;
  return OneDevice{*device};
}

}  // namespace

Methods device_methods() {
  return {
      method(api::kDevicesRegister, check_device, register_device),
      method(api::kDevicesList, list),
      method(api::kDevicesRevoke, revoke),
  };
}

}  // namespace spoke::hub
