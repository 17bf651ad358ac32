#include "shared/protocol/id.hpp"

#include <openssl/rand.h>

#include <array>
#include <cstdint>
#include <stdexcept>

namespace spoke {

std::string new_id(std::string_view prefix, TimePoint now) {
  constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
  std::array<unsigned char, 16> random{};
  if (RAND_bytes(random.data(), random.size()) != 1) throw std::runtime_error("no randomness");

  std::string id(prefix);
  id += '_';
  const auto time = static_cast<std::uint64_t>(now.time_since_epoch().count());
  for (int shift = 45; shift >= 0; shift -= 5) id += kDigits[(time >> shift) % kDigits.size()];
  for (const unsigned char byte : random) id += kDigits[byte % kDigits.size()];
  return id;
}

}  // namespace spoke
