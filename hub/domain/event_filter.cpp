#include "hub/domain/event_filter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestFilter = 1024;

void collect_values(const Json& json, std::span<const std::string> path,
                    std::vector<std::string>& values) {
  if (json.is_array()) {
    for (const Json& item : json) collect_values(item, path, values);
  } else if (path.empty() && !json.is_object()) {
    values.push_back(json.is_string() ? json.get<std::string>() : dump_json(json));
  } else if (!path.empty() && json.contains(path.front())) {
    collect_values(json[path.front()], path.subspan(1), values);
  }
}

bool is_index(const std::string& step) {
  return step.find('[') != std::string::npos ||
         step.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

std::vector<std::string> values_at(const Json& payload, const std::vector<std::string>& path) {
  std::vector<std::string> values;
  collect_values(payload, path, values);
  return values;
}

Result<EventFilter> EventFilter::parse(const std::string& text) {
  if (text.size() > kLongestFilter) {
    return fail(Errc::too_large, "`filter` is over the limit of " + format_bytes(kLongestFilter));
  }
  EventFilter filter;
  for (const std::string& each : split(text, ",\r\n")) {
    Condition condition{.text = std::string(trim(each))};
    if (condition.text.empty()) continue;
    const auto equals = std::min(each.find('='), each.size());
    const std::string_view field = trim(std::string_view(each).substr(0, equals));
    const std::string right = each.substr(std::min(equals + 1, each.size()));
    condition.is_negated = field.ends_with('!');
    condition.path = split(trim(field, " !"), ".");
    for (const std::string& value : split(right, "|")) {
      if (!trim(value).empty()) condition.values.emplace_back(trim(value, " \t\"'"));
    }
    const bool has_space = trim(field, " !").find(' ') != std::string_view::npos;
    if (condition.path.empty() || condition.values.empty() || has_space ||
        right.find('=') != std::string::npos) {
      return fail(Errc::invalid_request,
                  fmt::format("`filter` has `{}`, which is not FIELD=VALUE",
                              printable_line(condition.text)),
                  "put commas between conditions, as in `action=completed, "
                  "workflow_run.conclusion=failure|timed_out`");
    }
    if (each.find('*') != std::string::npos || std::ranges::any_of(condition.path, is_index)) {
      return fail(Errc::invalid_request,
                  fmt::format("`filter` has `{}`, but takes no wildcard or index",
                              printable_line(condition.text)),
                  "a path covers every item of a list, as in `issue.labels.name=bug|crash`");
    }
    filter.conditions_.push_back(std::move(condition));
  }
  return filter;
}

std::optional<std::string> EventFilter::unmet_by(const std::string& event,
                                                 const Json& payload) const {
  for (const Condition& condition : conditions_) {
    auto found = values_at(payload, condition.path);
    if (condition.path == std::vector<std::string>{"event"}) found.push_back(event);
    const bool matches = std::ranges::find_first_of(found, condition.values) != found.end();
    if (matches == condition.is_negated) return condition.text;
  }
  return std::nullopt;
}

}  // namespace spoke::hub
