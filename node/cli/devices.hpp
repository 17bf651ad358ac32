#pragma once

#include "node/cli/context.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/api/invites.hpp"

namespace spoke::node {

// The link of an invite for the owner's own next device, with what lets that device and this
// machine vouch for each other.
Result<InviteLink> paired_link(const Context& context, const Invitation& invitation,
                               std::int64_t uses = 1);

}  // namespace spoke::node
