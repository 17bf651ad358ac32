#include "shared/api/scheduling.hpp"

#include <algorithm>

namespace spoke {

bool has_room(const Slot& wanted, std::span<const Slot> taken, std::int64_t parallel) {
  return std::ranges::count(taken, wanted.thread, &Slot::thread) == 0 &&
         std::ranges::count(taken, wanted.isolated, &Slot::isolated) <
             (wanted.isolated ? parallel : 1);
}

}  // namespace spoke
