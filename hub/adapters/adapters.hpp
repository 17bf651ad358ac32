#pragma once

#include "hub/adapters/crabwalk_gateway.hpp"
#include "hub/http/adapter.hpp"

namespace spoke::hub {

inline Adapters make_adapters(const Services& services) {
  Adapters adapters;
  adapters.push_back(std::make_unique<CrabwalkGateway>(services));
  return adapters;
}

}  // namespace spoke::hub
