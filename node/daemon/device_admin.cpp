#include "node/daemon/device_admin.hpp"

#include <fmt/core.h>

#include <set>

namespace spoke::node {
namespace {

Result<> check_form(const DeviceId& id) {
  if (is_well_formed(id)) return {};
  return fail(Errc::invalid_request, "that is not a device's whole fingerprint",
              "one looks like 3f9a-1c20-77de-0b41-a6c3-95e8; `spoke device list` shows them");
}

LocalDevice with_status(const Devices& devices, KnownDevice device) {
  DeviceStatus status = device.revoked ? DeviceStatus::revoked : DeviceStatus::unknown;
  if (devices.is_trusted(device.member_id, device.id)) status = DeviceStatus::trusted;
  return {std::move(device), status};
}

// What this machine knows of a device comes before what the hub says.
LocalDevice as_listed(const Devices& devices, const Device& device) {
  KnownDevice unknown = as_known(device);
  unknown.revoked = device.revoked;
  return with_status(devices, devices.find(device.member_id, device.id).value_or(unknown));
}

}  // namespace

Async<std::vector<Device>> refresh_devices(Workspace& workspace, PrincipalId member) {
  SPOKE_AWAIT(listed, workspace.hub().call(api::kDevicesList, {member.value}));
  std::erase_if(listed.devices, [&](const Device& each) { return each.member_id != member; });
  if (workspace.devices().learn(listed.devices)) workspace.register_device();
  co_return listed.devices;
}

Async<std::vector<LocalDevice>> pin_devices(Workspace& workspace, PrincipalId member) {
  SPOKE_AWAIT(listed, refresh_devices(workspace, member));
  Devices& devices = workspace.devices();
  const bool is_new = member != devices.owner() && !devices.knows(member);
  std::vector<LocalDevice> result;
  for (const Device& device : listed) {
    if (device.revoked) continue;
    if (is_new) devices.trust(as_known(device));
    result.push_back(as_listed(devices, device));
  }
  co_return result;
}

Async<LocalDevices> list_devices(Workspace& workspace, Nothing /*params*/) {
  const Devices& devices = workspace.devices();
  LocalDevices result{devices.key().id()};
  result.devices.push_back(
      with_status(devices, {result.own, devices.owner(), devices.owner_name(), host_name()}));
  std::set<PrincipalId> members{devices.owner()};
  for (const KnownDevice& known : devices.all()) members.insert(known.member_id);
  std::vector<Device> listed;
  for (const PrincipalId& member : members) {
    SPOKE_AWAIT_RESULT(theirs, refresh_devices(workspace, member));
    if (theirs) listed.insert(listed.end(), theirs->begin(), theirs->end());
    if (theirs || theirs.error().code == Errc::not_found) continue;
    result.hub_problem = theirs.error();
    break;
  }
  for (const KnownDevice& known : devices.all())
    result.devices.push_back(with_status(devices, known));
  for (const Device& device : listed) {
    if (device.id != result.own && !devices.find(device.member_id, device.id))
      result.devices.push_back(as_listed(devices, device));
  }
  co_return result;
}

// The hub's list only guards against a slip, such as taking a teammate's key for one's own.
Async<LocalDevices> trust_device(Workspace& workspace, TrustParams params) {
  SPOKE_CO_CHECK(check_form(params.device_id));
  Devices& devices = workspace.devices();
  Member member{devices.owner(), devices.owner_name()};
  if (params.member && params.member != member.name) {
    SPOKE_AWAIT(found, workspace.hub().call(api::kMembersGet, {*params.member}));
    if (found.member.id == member.id)
      co_return fail(Errc::invalid_request, "the hub says that this member is you",
                     "if so, leave --member out");
    member = found.member;
  }
  SPOKE_AWAIT(listed, refresh_devices(workspace, member.id));
  const auto device = std::ranges::find(listed, params.device_id, &Device::id);
  if (device == listed.end()) {
    co_return fail(Errc::not_found, fmt::format("{} has no such device", member.name),
                   "if it is someone else's, name them with --member");
  }
  if (device->revoked)
    co_return fail(Errc::conflict, "its member has revoked that device",
                   "they sign in, or join, again for a new key");
  devices.trust(as_known(*device));
  devices.learn(listed);
  workspace.register_device();
  co_return LocalDevices{devices.key().id(), {as_listed(devices, *device)}};
}

Async<Revocation> revoke_device(Workspace& workspace, DeviceParams params) {
  SPOKE_CO_CHECK(check_form(params.device_id));
  Devices& devices = workspace.devices();
  const DeviceId& id = params.device_id;
  if (id == devices.key().id()) {
    co_return fail(Errc::invalid_request, "that is this machine's own key",
                   "`spoke leave` takes this machine out of the workspace");
  }
  auto known = devices.all();
  std::erase_if(known, [&](const KnownDevice& each) { return each.id != id; });
  // One that is not known yet must not become trusted later, by a vouch that the hub has held back.
  if (known.empty()) known.push_back({id, devices.owner(), devices.owner_name()});
  Revocation result{{devices.key().id()}, devices.trusted_through(id)};
  bool is_owners = false;
  for (KnownDevice& device : known) {
    devices.revoke(device);
    device.revoked = true;
    result.devices.push_back(with_status(devices, device));
    is_owners = is_owners || device.member_id == devices.owner();
  }
  if (!is_owners) co_return result;
  workspace.register_device();
  SPOKE_AWAIT_RESULT(told, workspace.hub().call(api::kDevicesRevoke, {id}));
  if (!told) result.hub_problem = told.error();
  co_return result;
}

}  // namespace spoke::node
