#include <unistd.h>

#include <cstdint>
#include <cstdlib>

// Debian's libstdc++ calls arc4random, which came with glibc 2.36. static.cmake has the linker put
// this in its place.
std::uint32_t random_word() asm("__wrap_arc4random");

std::uint32_t random_word() {
  std::uint32_t word = 0;
  if (::getentropy(&word, sizeof word) != 0) std::abort();
  return word;
}
