#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "scripts/checks/releases/interface.hpp"

// One entry to a line, so that two releases can be compared with diff.
int main() try {
  const spoke::Json all = spoke::testing::built_interface();
  const char* before = "{";
  for (const auto& [name, schema] : all.get_ref<const spoke::Json::object_t&>()) {
    fmt::print("{}\n{}: {}", before, spoke::dump_json(name), spoke::dump_json(schema));
    before = ",";
  }
  fmt::print("\n}}\n");
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
