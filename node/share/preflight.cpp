#include "node/share/preflight.hpp"

#include <fmt/format.h>

#include <iostream>

#include "node/link/hub_address.hpp"
#include "node/share/qr_code.hpp"
#include "node/state/agents.hpp"
#include "node/state/schema.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/os/system.hpp"
#include "shared/os/terminal.hpp"

namespace spoke::node {
namespace {

constexpr std::chrono::seconds kInviteLife = std::chrono::hours(24);

// Those that run without approval.
struct OpenAgents {
  std::vector<std::string> to_all;
  std::vector<std::string> to_some;
};

Result<OpenAgents> open_agents(const Home& home, const std::optional<Membership>& hub) {
  SPOKE_TRY(db, open_state(home));
  OpenAgents open;
  for (const Membership& each : load_memberships(*db)) {
    if (hub && each.fingerprint != hub->fingerprint) continue;
    for (const LocalAgent& agent : AgentStore(*db, each.node_id).all()) {
      const Level level = agent.settings.policy.others;
      if (level > Level::ask)
        open.to_all.push_back(fmt::format("{} ({})", agent.name, name_of(level)));
      for (const Grant& grant : agent.settings.policy.grants) {
        if (grant.level <= Level::ask) continue;
        open.to_some.push_back(
            fmt::format("{} for {} ({})", agent.name, grant.member, name_of(grant.level)));
      }
    }
  }
  return open;
}

}  // namespace

Membership by_tls_only(Membership hub) {
  if (hub.url.starts_with("http:")) hub.url.replace(0, 4, "https");
  return hub;
}

Result<Membership> check_shareable(const Membership& membership) {
  SPOKE_TRY(status, call_hub(membership, api::kHubStatus));
  if (status.role != Role::admin || status.workspace != "main") {
    return fail(Errc::forbidden, "only an admin of the hub's workspace `main` can share it");
  }
  Membership local = membership;
  local.url = status.http_url;
  local.other_urls.clear();
  const auto url = net::parse_url(local.url);
  if (url && net::is_loopback(url->endpoint.host) &&
      call_hub(by_tls_only(local), api::kHubStatus)) {
    return local;
  }
  return fail(Errc::forbidden,
              fmt::format("the hub of `{}` is not on this machine's loopback", membership.label),
              "run `spoke share` on the hub's own machine");
}

Result<> confirm_share(const Home& home, const std::optional<Membership>& hub,
                       const std::string& beacon, bool yes) {
  SPOKE_TRY(open, open_agents(home, hub));
  warn(fmt::format("Warning: this puts {} on the public internet.",
                   hub ? "the hub at " + hub->url : "a hub on this machine"));
  note(
      "  - Anyone with the URL can reach it, but gets only its sign-in page and the spoke program\n"
      "    without an invite or a credential. Whoever holds an unused invite can join.\n"
      "  - The tunnel's TLS ends at Cloudflare, which can read the traffic.");
  if (!beacon.empty()) {
    note(fmt::format(
        "  - The hub's addresses go to {}, encrypted, so that nodes find it again after\n"
        "    its URL changes. That server sees their IP addresses. --beacon none stops this.",
        beacon));
  }
  if (open.to_all.empty()) {
    note("  - No agent of this node runs for new members without your approval.");
  } else {
    warn(fmt::format("  - Any member can run these agents of yours without approval: {}.",
                     fmt::join(open.to_all, ", ")));
  }
  if (!open.to_some.empty()) {
    warn(fmt::format("  - These run without approval for a member whom you allowed: {}.",
                     fmt::join(open.to_some, ", ")));
  }
  note("  - Agents of other nodes keep the policy that their owners gave them.");
  if (yes) return {};
  std::fputs("Share it? [y/N] ", stderr);
  std::string answer;
  std::getline(std::cin, answer);
  answer = lower_ascii(trim(answer));
  if (answer == "y" || answer == "yes") return {};
  return fail(Errc::forbidden, "nothing was shared");
}

void print_welcome(const Membership& hub, std::string_view how_to_stop) {
  const auto invitation =
      call_hub(hub, api::kInvitesCreate, {.expires_in_seconds = kInviteLife.count()});
  note(
      "The hub is now public, and `spoke invite` uses that URL. A new name can take half a minute\n"
      "to resolve, so wait that long before opening it.");
  if (invitation) note("\nAn invite for one member, good for 24 hours:\n  " + invitation->url);
  if (invitation) print_qr_code(invitation->url);
  if (!invitation) warn("Could not make an invite: " + invitation.error().message);
  note(fmt::format("\nTo stop sharing, {}.", how_to_stop));
}

}  // namespace spoke::node
