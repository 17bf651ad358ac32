#pragma once

#include <algorithm>

namespace spoke {

// C++23 has this as std::ranges::contains.
template <class List, class Item>
bool contains(const List& list, const Item& item) {
  return std::ranges::find(list, item) != std::ranges::end(list);
}

}  // namespace spoke
