#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/method.hpp"

// The nodes and browsers that sign for people. The hub only keeps the list: each node decides for
// itself which of them it believes.
namespace spoke {

inline constexpr std::size_t kLongestSignature = 4 * kKiB;
inline constexpr std::size_t kMostDevices = 100;  // Of one member. Also the vouches of one device.

// Shows the device that made a link which new device has opened it.
struct Pairing {
  DeviceId device_id;  // The link's maker.
  std::string proof;   // The digest of the link's pairing secret and the new device's id.
};
BOOST_DESCRIBE_STRUCT(Pairing, (), (device_id, proof))

struct DeviceParams {
  DeviceId device_id;
};
BOOST_DESCRIBE_STRUCT(DeviceParams, (), (device_id))

struct RegisterDeviceParams : DeviceParams {
  std::optional<Pairing> pairing;    // Absent, an earlier one stays.
  std::vector<std::string> vouches;  // All its signed statements that a device is its member's too.
};
BOOST_DESCRIBE_STRUCT(RegisterDeviceParams, (DeviceParams), (pairing, vouches))

struct Device {
  DeviceId id;  // Its key's fingerprint.
  std::string member;
  PrincipalId member_id;
  std::string label;  // Its node's name, or what its browser called itself.
  std::optional<NodeId> node_id;
  TimePoint created_at;
  bool revoked = false;
  std::optional<Pairing> pairing;
  std::vector<std::string> vouches;
};
BOOST_DESCRIBE_STRUCT(Device, (),
                      (id, member, member_id, label, node_id, created_at, revoked, pairing,
                       vouches))

struct OneDevice {
  Device device;
};
BOOST_DESCRIBE_STRUCT(OneDevice, (), (device))

struct ListDevicesParams {
  std::optional<std::string> member;
};
BOOST_DESCRIBE_STRUCT(ListDevicesParams, (), (member))

struct DeviceList {
  std::vector<Device> devices;
};
BOOST_DESCRIBE_STRUCT(DeviceList, (), (devices))

// Whether it has the form of a fingerprint, such as 3f9a-1c20-77de-0b41-a6c3-95e8.
bool is_well_formed(const DeviceId& id);

namespace api {

inline constexpr Write<RegisterDeviceParams, OneDevice> kDevicesRegister{
    "devices.register",
    {.essential = true, .people = true, .since = 3},
    "List the caller's signing key as one of their devices, or replace its vouches. A revoked one "
    "stays revoked."};

inline constexpr Read<ListDevicesParams, DeviceList> kDevicesList{
    "devices.list", {.since = 3}, "One's own devices, or another member's, oldest first."};

inline constexpr Write<DeviceParams, OneDevice> kDevicesRevoke{
    "devices.revoke",
    {.essential = true, .people = true, .since = 3},
    "Mark one of one's own devices as revoked, which every node honours, and end its sign-in or "
    "its node."};

inline constexpr Event<DeviceParams> kDeviceUpdated{"device.updated"};

}  // namespace api
}  // namespace spoke
