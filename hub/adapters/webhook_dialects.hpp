#pragma once

#include "hub/changes/triggers.hpp"
#include "shared/net/http.hpp"

// How GitHub, GitLab and senders of Standard Webhooks sign and describe what they deliver.
namespace spoke::hub {

// Refuses a request that lacks its kind's signature, so that its body need not be read.
Result<> check_is_signed(WebhookKind kind, const net::HttpRequest& request);

// Checks the signature of the body as it came, and only then parses it.
Result<IncomingEvent> open_delivery(const ReadTx& tx, const StoredTrigger& trigger,
                                    const net::HttpRequest& request, const std::string& body);

}  // namespace spoke::hub
