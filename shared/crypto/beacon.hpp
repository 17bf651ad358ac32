#pragma once

#include "shared/api/hub.hpp"

// What a hub publishes at its beacon: its addresses, signed and then encrypted.
namespace spoke {

struct BeaconEntry {
  TimePoint at;
  std::vector<std::string> addresses;
};
BOOST_DESCRIBE_STRUCT(BeaconEntry, (), (at, addresses))

std::string topic_url(const Beacon& beacon);

// Text of one line.
std::string seal_entry(const Beacon& beacon, const std::string& hub_private_key,
                       const BeaconEntry& entry);

// Nothing, unless the hub with that fingerprint has signed it.
std::optional<BeaconEntry> open_entry(const Beacon& beacon, const std::string& hub_fingerprint,
                                      const std::string& sealed);

}  // namespace spoke
