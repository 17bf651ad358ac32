#include "shared/api/devices.hpp"

namespace spoke {

bool is_well_formed(const DeviceId& id) {
  const auto fits = [](char c, char wanted) {
    return wanted == '-' ? c == '-' : (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
  };
  return std::ranges::equal(id.value, std::string_view("xxxx-xxxx-xxxx-xxxx-xxxx-xxxx"), fits);
}

}  // namespace spoke
