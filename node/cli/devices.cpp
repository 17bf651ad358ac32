#include "node/cli/devices.hpp"

#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/keyboard.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/state/schema.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string id;
  std::optional<std::string> member;
  bool with_vouched = false;

  DeviceId device() const { return {lower_ascii(trim(id))}; }
};

std::string describe_device(const KnownDevice& device) {
  return printable_line(fmt::format("{}'s device {}{}", device.member, device.id.value,
                                    device.label.empty() ? "" : " (" + device.label + ")"));
}

Result<> list_known_devices(const Context& context, const Arguments& /*arguments*/) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(local::kDevices));
  if (context.json) return report(context, encode(found), "");
  std::vector<std::vector<std::string>> rows{{"DEVICE", "MEMBER", "LABEL", "STATUS"}};
  for (const LocalDevice& device : found.devices) {
    std::string status = device.status == DeviceStatus::unknown
                             ? "not trusted"
                             : std::string(name_of(device.status));
    if (device.id == found.own) status = "this machine";
    if (device.vouched_by && !device.revoked)
      status += ", vouched for by " + device.vouched_by->value;
    rows.push_back({device.id.value, device.member, device.label, status});
  }
  print_table(rows);
  if (found.hub_problem)
    warn("Only those that this machine knows are listed: " + found.hub_problem->message);
  return {};
}

Result<> trust(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(trusted, node.call(local::kDevicesTrust, {{arguments.device()}, arguments.member}));
  return report(context, encode(trusted),
                fmt::format("This machine now trusts {}.", describe_device(trusted.devices.at(0))));
}

bool takes_along(const Context& context, const Arguments& arguments,
                 const std::vector<KnownDevice>& vouched_for) {
  if (vouched_for.empty() || arguments.with_vouched) return arguments.with_vouched;
  note("These are trusted only because that device vouched for them:");
  for (const KnownDevice& device : vouched_for) note("  " + describe_device(device));
  if (!context.json && can_prompt()) return confirm("Revoke them too?");
  note("They stay trusted. To revoke them too, repeat this command with --with-vouched.");
  return false;
}

Result<> revoke_known_device(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(result, node.call(local::kDevicesRevoke, {arguments.device()}));
  if (takes_along(context, arguments, result.vouched_for)) {
    for (const KnownDevice& device : std::exchange(result.vouched_for, {})) {
      SPOKE_TRY(more, node.call(local::kDevicesRevoke, {device.id}));
      std::ranges::move(more.devices, std::back_inserter(result.devices));
      if (more.hub_problem) result.hub_problem = more.hub_problem;
    }
  }
  std::string text;
  for (const LocalDevice& device : result.devices) {
    text += fmt::format("{}This machine no longer trusts {}.", text.empty() ? "" : "\n",
                        describe_device(device));
  }
  SPOKE_CHECK(report(context, encode(result), text));
  if (result.hub_problem) {
    warn("The hub has not passed this on to other machines, or ended that device's access: " +
         result.hub_problem->message);
  }
  return {};
}

}  // namespace

Result<InviteLink> paired_link(const Context& context, const Invitation& invitation,
                               std::int64_t uses) {
  SPOKE_TRY(link, parse_invite(invitation.url));
  SPOKE_TRY(db, open_state(context.home));
  SPOKE_TRY(membership, choose_membership(*db, context.workspace));
  link.maker = Devices(*db, membership).offer_pairing(uses, invitation.expires_at);
  return link;
}

void add_device_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command device =
      program.add("device", "List, trust and revoke the keys that this machine believes");
  device.group(kMachine)
      .add("list", "List your devices, and those of the members whom you have allowed")
      .action(bound(list_known_devices));
  device.add("trust", "Believe what a device signs. Compare its fingerprint on that device first.")
      .required("DEVICE", arguments->id, "Its whole fingerprint")
      .option("--member", "NAME", into(arguments->member), "Whose it is [yours]")
      .action(bound(trust));
  device.add("revoke", "Stop believing a device. One of your own also loses its access to the hub.")
      .required("DEVICE", arguments->id, "Its whole fingerprint")
      .flag("--with-vouched", arguments->with_vouched,
            "Also those that are trusted only on its word")
      .action(bound(revoke_known_device));
}

}  // namespace spoke::node
