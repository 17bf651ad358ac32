#include "hub/domain/event_filter.hpp"

#include <nlohmann/json.hpp>

#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// Two lines: a filter and a payload.
namespace spoke::hub {
namespace {

using testing::require;

void check(std::string_view input) {
  const auto lines = split(input, "\n");
  if (lines.size() < 2) return;
  const auto filter = EventFilter::parse(lines[0]);
  const auto payload = parse_json(lines[1]);
  if (!filter || !payload) return;
  const auto unmet = filter->unmet_by("issues", *payload);
  if (!unmet) return;
  const auto alone = EventFilter::parse(*unmet);
  require(alone && alone->unmet_by("issues", *payload) == unmet, "the named condition fails alone");
}

}  // namespace
}  // namespace spoke::hub

SPOKE_FUZZ(spoke::hub::check)
