#pragma once

#include <span>
#include <vector>

#include "shared/base/json.hpp"
#include "shared/os/files.hpp"

// An isolated turn loads none of its owner's settings, so their choice of model is copied into it.
namespace spoke::node {

// Later files are laid over earlier ones. They may have comments, and need not exist.
Result<Json> merge_json_files(const std::vector<Path>& files);

Json only_fields(const Json& object, std::span<const char* const> names);

}  // namespace spoke::node
