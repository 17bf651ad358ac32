#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/hub.hpp"

namespace spoke::hub {

// The ntfy server of the share in progress, or else `configured`. Empty if there is none.
std::string beacon_server(ReadTx& tx, const std::string& configured);

// The workspace's, at that server.
std::optional<Beacon> current_beacon(ReadTx& tx, const std::string& configured);

// The URL of the share in progress, if there is one, and then `own`.
std::vector<std::string> all_addresses(ReadTx& tx, std::vector<std::string> own);

}  // namespace spoke::hub
