#include "shared/base/id.hpp"

#include <openssl/rand.h>

#include <array>
#include <cstdint>
#include <span>
#include <stdexcept>

namespace spoke {
namespace {

constexpr std::size_t kRandomDigits = 16;

// OpenSSL takes about as long to give a few bytes as a thousand.
std::span<const unsigned char> random_digits() {
  thread_local std::array<unsigned char, 64 * kRandomDigits> pool{};
  thread_local std::size_t left = 0;
  if (left == 0) {
    if (RAND_bytes(pool.data(), pool.size()) != 1) throw std::runtime_error("no randomness");
    left = pool.size();
  }
  left -= kRandomDigits;
  return std::span(pool).subspan(left, kRandomDigits);
}

}  // namespace

std::string new_id(std::string_view prefix, TimePoint now) {
  constexpr std::string_view kDigits = "0123456789abcdefghjkmnpqrstvwxyz";
  std::string id;
  id.reserve(prefix.size() + 27);
  id += prefix;
  id += '_';
  const auto time = static_cast<std::uint64_t>(now.time_since_epoch().count());
  for (int shift = 45; shift >= 0; shift -= 5) id += kDigits[(time >> shift) % kDigits.size()];
  for (const unsigned char byte : random_digits()) id += kDigits[byte % kDigits.size()];
  return id;
}

bool is_plain_id(std::string_view id) {
  constexpr std::size_t kLongest = 40;
  return id.size() <= kLongest &&
         id.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz_") == std::string_view::npos;
}

}  // namespace spoke
