#pragma once

#include "node/daemon/workspace.hpp"

// The owner's changes to the keys that this machine trusts.
namespace spoke::node {

// Learns what it can from the hub's list of the member's devices, and returns that list.
Async<std::vector<Device>> refresh_devices(Workspace& workspace, PrincipalId member);

// Trusts the devices that the hub lists for the member, unless this machine has met them before.
// Returns all of them, each with its status here.
Async<std::vector<LocalDevice>> pin_devices(Workspace& workspace, PrincipalId member);

Async<LocalDevices> list_devices(Workspace& workspace, Nothing params);
Async<LocalDevices> trust_device(Workspace& workspace, TrustParams params);

// It holds on this machine even if the hub cannot be told.
Async<Revocation> revoke_device(Workspace& workspace, DeviceParams params);

}  // namespace spoke::node
