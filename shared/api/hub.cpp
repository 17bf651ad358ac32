#include "shared/api/hub.hpp"

#include <fmt/format.h>

namespace spoke {

// The caller chooses the nonce, so its length is signed too: it cannot pose as an address.
std::string identify_statement(std::string_view nonce, const std::vector<std::string>& addresses) {
  return fmt::format("spoke-identify-1\n{}\n{}\n{}", nonce.size(), nonce,
                     fmt::join(addresses, "\n"));
}

}  // namespace spoke
