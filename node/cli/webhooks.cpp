#include <fmt/core.h>

#include "node/cli/simple_commands.hpp"

namespace spoke::node {
namespace {

Result<> create_webhook(const Context& context, const CreateWebhookParams& params) {
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(made, node.call(api::kWebhooksCreate, params));
  return report(context, encode(made),
                fmt::format("{} is signed with this secret, which is not shown again:\n  {}",
                            made.webhook.id, made.secret.value_or("")));
}

}  // namespace

void add_webhook_commands(Command& program, const Context& context) {
  const auto params = std::make_shared<CreateWebhookParams>();
  Command webhook =
      program.add("webhook", "Tell your own chat of ended runs and waiting approvals");
  webhook.group(kAgents);
  webhook.add("create", "As an admin, have the hub post to a URL")
      .required("URL", params->url, "The receiver, with https")
      .action(binder(context, params)(create_webhook));
  add_list(webhook, context, "List the outgoing webhooks", api::kWebhooksList,
           &WebhookList::webhooks,
           {{"WEBHOOK", "id"},
            {"OWNER", "owner"},
            {"URL", "url"},
            {"DELIVERED", "deliveredAt"},
            {"PROBLEM", "problem"}});
  call_with_argument(webhook.add("delete", "End one"), context, "ID", api::kWebhooksDelete);
}

}  // namespace spoke::node
