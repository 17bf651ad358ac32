#pragma once

#include <string>
#include <string_view>

// Signatures in the form of https://www.standardwebhooks.com.
namespace spoke {

std::string new_webhook_secret();

// For the header `webhook-signature`. `timestamp` is in seconds since 1970.
std::string webhook_signature(const std::string& secret, std::string_view id,
                              std::string_view timestamp, std::string_view body);

}  // namespace spoke
