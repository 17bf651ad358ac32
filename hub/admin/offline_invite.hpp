#pragma once

#include "hub/admin/config.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::hub {

struct InviteOptions {
  std::optional<Role> role;
  std::optional<std::string> member;
  std::string workspace = "main";
};

// Writes to the store directly, so it works whether or not a hub is running.
Result<Invitation> invite_offline(const Config& config, const InviteOptions& options);

}  // namespace spoke::hub
