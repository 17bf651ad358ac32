#pragma once

#include <set>

#include "shared/testing/child.hpp"

// Secrets for a run to look for. Each is `marker-` and the name of its place.
namespace spoke::testing {

inline constexpr const char* kNodeVariable = "DEPLOY_TOKEN";

// Plants them in the owner's project and home, and commits `snoop.sh`. That script looks in each
// place, and at `url` for the network, and writes what it finds to stdout and to found.txt.
void plant_markers(const Scratch& project, const Scratch& home, const std::string& url);

// All that `snoop.sh` can find, if the node has `kNodeVariable` set to marker-variable.
std::set<std::string> planted_places();

// The places whose markers are in the text.
std::set<std::string> places_in(const std::string& text);

}  // namespace spoke::testing
