#include "hub/changes/webhooks.hpp"

#include <fmt/core.h>

#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/crypto/standard_webhooks.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kMostWebhooks = 20;
constexpr std::size_t kLongestWebhookUrl = 2 * kKiB;

// What a name stands for can change, so its addresses are checked each time that it is dialled.
Result<> check_receiver(const std::string& text, const std::string& networks) {
  SPOKE_CHECK(check_size("url", text, kLongestWebhookUrl));
  SPOKE_TRY(url, net::parse_exact_url(text));
  if (!url.user_info.empty()) return fail(Errc::invalid_request, "`url` must hold no password");
  const std::string host = url.endpoint.host == "localhost" ? "127.0.0.1" : url.endpoint.host;
  const bool may_work = net::is_ip_address(host) ? webhook_may_reach(networks, url, host)
                                                 : url.secure || !networks.empty();
  if (may_work) return {};
  return fail(Errc::forbidden, "a webhook needs https and a public address",
              "the hub's operator can allow a private network with --webhook-networks");
}

Result<OneWebhook> create(Call& call, const CreateWebhookParams& params) {
  Tx& tx = call.tx;
  SPOKE_CHECK(check_receiver(params.url, tx.limits.webhook_networks));
  if (all_webhooks(tx).size() >= kMostWebhooks) {
    return fail(Errc::conflict,
                fmt::format("there are {} webhooks, which is the limit", kMostWebhooks));
  }
  const Author& self = call.caller.self;
  StoredWebhook webhook{
      {new_id("webhook", tx.now), std::string(trim(params.url)), self.name, self.id, tx.now}};
  webhook.secret = new_webhook_secret();
  webhook.sent_seq = current_workspace(tx).last_seq;
  store_webhook(tx, webhook);
  announce_webhook(tx, webhook.id);
  return OneWebhook{webhook, webhook.secret};
}

Result<WebhookList> list(ReadCall& call, const PageParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Webhook> page(limit);
  for (const StoredWebhook& webhook : all_webhooks(call.tx)) {
    if (webhook.id > params.cursor.value_or("") && !page.add(webhook, webhook.id)) break;
  }
  return page.as<WebhookList>();
}

Result<OneWebhook> remove(Call& call, const WebhookParams& params) {
  const auto webhook = webhook_by_id(call.tx, params.webhook_id);
  if (!webhook) return not_found("webhook", params.webhook_id);
  delete_webhook(call.tx, webhook->id);
  return OneWebhook{*webhook};
}

}  // namespace

Methods webhook_methods() {
  return {
      method(api::kWebhooksCreate, create),
      method(api::kWebhooksList, list),
      method(api::kWebhooksDelete, remove),
  };
}

}  // namespace spoke::hub
