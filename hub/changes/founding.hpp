#pragma once

#include "hub/store/rows/credentials.hpp"
#include "shared/api/catalogue.hpp"

// What the hub's operator can do with the data directory alone, and no credential.
namespace spoke::hub {

inline constexpr std::string_view kGeneralChannel = "general";

// Makes the hub's key and the workspace `main`, unless they are there.
void found_hub(Tx& tx);

// Makes it if it is new, and points `tx` at it.
void enter_workspace(Tx& tx, std::string_view clean_name);

// What invites begin with. `base` stands in for the address that the hub last served under.
std::string invite_base(ReadTx& tx, const std::string& base = "");

Invitation make_invite(Tx& tx, Invite invite, const std::string& base = "");

}  // namespace spoke::hub
