#pragma once

#include <string>
#include <vector>

#include "shared/base/json.hpp"

namespace spoke::hub {

// Chooses among a webhook's deliveries: `action=opened|reopened, issue.user.type!=Bot`.
class EventFilter {
 public:
  // An empty text lets everything through.
  static Result<EventFilter> parse(const std::string& text);

  // The first condition that does not hold, as it was written. The field `event` is the event's
  // name.
  std::optional<std::string> unmet_by(const std::string& event, const Json& payload) const;

 private:
  struct Condition {
    std::string text;
    std::vector<std::string> path;
    std::vector<std::string> values;
    bool is_negated = false;
  };

  std::vector<Condition> conditions_;
};

// As text. A path that passes through a list gives those of all its items.
std::vector<std::string> values_at(const Json& payload, const std::vector<std::string>& path);

}  // namespace spoke::hub
