#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/hub.hpp"

namespace spoke::hub {

// The `configured` ntfy server, or else that of the latest share, which the next will likely use
// too. Empty if there is none.
std::string beacon_server(ReadTx& tx, const std::string& configured);

// The workspace's, at that server.
std::optional<Beacon> current_beacon(ReadTx& tx, const std::string& configured);

// The URL of the share in progress, if there is one, and then `own`.
std::vector<std::string> all_addresses(ReadTx& tx, std::vector<std::string> own);

}  // namespace spoke::hub
