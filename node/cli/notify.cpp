#include <fmt/core.h>

#include "node/cli/commands.hpp"
#include "node/cli/node_client.hpp"
#include "node/cli/output.hpp"
#include "node/share/qr_code.hpp"

namespace spoke::node {
namespace {

BOOST_DEFINE_ENUM_CLASS(NotifyAction, status, phone, desktop, test, off)

struct NotifyArguments {
  NotifyAction action = NotifyAction::status;
  bool off = false;
};

std::string describe_desktop(const DesktopState& desktop) {
  if (!desktop.on) return "off. `spoke notify desktop` turns it on.";
  if (!desktop.problem) return "on.";
  return fmt::format("none, because {}; {}.", desktop.problem->message,
                     desktop.problem->hint.value_or(""));
}

void explain_subscribing(const std::string& url) {
  const auto slash = url.rfind('/');
  print_qr_code(url);
  note(fmt::format(
      "Open that on your phone; or, in the ntfy app, subscribe to the topic {}\n"
      "at {}. Then try `spoke notify test`.\n"
      "That server sees who needs you and the hub's address, but nothing that anyone wrote.",
      url.substr(slash + 1), url.substr(0, slash)));
}

Result<> notify(const Context& context, const NotifyArguments& arguments) {
  const NotifyAction action = arguments.action;
  if (arguments.off && action != NotifyAction::phone && action != NotifyAction::desktop) {
    return wrong_usage("--off goes with `phone` or `desktop`; `spoke notify off` ends both");
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(hub, node.call(api::kHubStatus));
  SPOKE_CHECK(check_capability(hub, api::kNotificationsSet.rules.since, "notifications"));
  const auto wish_for = [&](NotifyAction place) -> std::optional<bool> {
    if (action == NotifyAction::off) return false;
    return action == place ? std::optional(!arguments.off) : std::nullopt;
  };
  SPOKE_TRY(desktop, node.call(local::kDesktop, {wish_for(NotifyAction::desktop)}));
  if (wish_for(NotifyAction::desktop) == true && desktop.problem) return fail(*desktop.problem);
  if (action == NotifyAction::test) {
    SPOKE_TRY(tested, node.call(api::kNotificationsTest));
    return report(context, encode(tested), "A notification is on its way.");
  }
  SPOKE_TRY(settings, node.call(api::kNotificationsSet, {.phone = wish_for(NotifyAction::phone)}));
  if (action == NotifyAction::phone && settings.phone_url && !context.json) {
    say(*settings.phone_url);
    explain_subscribing(*settings.phone_url);
    return {};
  }
  return report(context, encode(settings),
                fmt::format("This desktop: {}\nYour phone: {}", describe_desktop(desktop),
                            settings.phone_url ? "on. `spoke notify phone` shows its topic."
                                               : "off. `spoke notify phone` sets it up."));
}

}  // namespace

void add_notify_command(Command& program, const Context& context) {
  const auto arguments = std::make_shared<NotifyArguments>();
  program.add("notify", "Set up, test and end your notifications")
      .group(kMachine)
      .option("ACTION", "", into(arguments->action), "status, phone, desktop, test or off [status]")
      .flag("--off", arguments->off, "With phone or desktop, end only those")
      .examples(
          "You are told of approvals, questions, mentions and the end of a long run.\n\n"
          "Examples:\n  spoke notify phone\n  spoke notify test\n  spoke notify desktop --off")
      .action(binder(context, arguments)(notify));
}

}  // namespace spoke::node
