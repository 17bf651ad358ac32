#include "node/state/home.hpp"

#include "shared/os/system.hpp"
#include "shared/protocol/handle.hpp"

namespace spoke::node {

Home Home::from_environment() {
  const auto chosen = environment_variable("SPOKE_HOME");
  return Home(chosen ? Path(*chosen) : user_data_directory() / "spoke");
}

// The id comes from a hub, and must not choose where we write.
Path Home::raw_output(const RunId& run) const {
  return raw_directory() / (handle_from(run.value, "run") + ".log");
}

}  // namespace spoke::node
