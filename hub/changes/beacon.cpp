#include "hub/changes/beacon.hpp"

#include <fmt/core.h>

#include "hub/store/rows/principals.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::hub {

std::string beacon_server(ReadTx& tx, const std::string& configured) {
  return configured.empty() ? load_fact(tx, HubFact::share_beacon).value_or("") : configured;
}

// The secret follows from the hub's key, so hubs that share a database agree on it unasked. Whoever
// is removed cannot work out the next one.
std::optional<Beacon> current_beacon(ReadTx& tx, const std::string& configured) {
  const std::string server = beacon_server(tx, configured);
  if (server.empty()) return std::nullopt;
  return Beacon{server,
                digest(fmt::format("beacon {} {} {}", tx.workspace, count_removed_members(tx),
                                   load_fact(tx, HubFact::private_key).value_or("")))};
}

std::vector<std::string> all_addresses(ReadTx& tx, std::vector<std::string> own) {
  if (auto shared = load_fact(tx, HubFact::share_url)) own.insert(own.begin(), *shared);
  return own;
}

}  // namespace spoke::hub
