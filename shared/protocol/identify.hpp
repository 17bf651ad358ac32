#pragma once

#include <boost/describe/class.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace spoke {

// The result of `hub.identify`. The key and signature are DER in base64url.
struct Identification {
  std::string key;
  std::string fingerprint;
  std::vector<std::string> addresses;
  std::string signature;
};
BOOST_DESCRIBE_STRUCT(Identification, (), (key, fingerprint, addresses, signature))

// The text that the signature covers.
std::string identify_statement(std::string_view nonce, const std::vector<std::string>& addresses);

}  // namespace spoke
