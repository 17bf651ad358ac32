#include "node/state/home.hpp"

#include "shared/api/limits.hpp"
#include "shared/base/handle.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {

Home Home::from_environment() {
  const auto chosen = environment_variable("SPOKE_HOME");
  return Home(chosen ? Path(*chosen) : user_data_directory() / "spoke");
}

// The id comes from a hub, and must not choose where we write.
Path Home::raw_output(const RunId& run) const {
  return raw_directory() / (handle_from(run.value, "run") + ".log");
}

bool Home::disk_is_full() const {
  constexpr std::uintmax_t kLeastRoom = 1 * kMiB;
  std::error_code unknown;
  return std::filesystem::space(root_, unknown).available < kLeastRoom;
}

}  // namespace spoke::node
