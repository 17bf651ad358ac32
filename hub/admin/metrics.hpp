#pragma once

#include "hub/dispatch/counters.hpp"
#include "hub/dispatch/transport.hpp"

namespace spoke::hub {

// In Prometheus's text format. Every label's value is an enumerator, so no request can add a series
// or put its own text in one.
std::string render_metrics(const Counters& counted, const Census& census);

}  // namespace spoke::hub
