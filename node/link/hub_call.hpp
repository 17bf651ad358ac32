#pragma once

#include <optional>
#include <string>

#include "shared/api/frames.hpp"
#include "shared/api/method.hpp"

namespace spoke::node {

// A request whose params are already JSON text, so that they are serialised only once.
struct HubCall {
  std::string method;
  JsonText params;
  std::optional<ActingAs> as;
};
BOOST_DESCRIBE_STRUCT(HubCall, (), (method, params, as))

template <class Method>
HubCall make_call(const Method& method, const typename Method::Params& params,
                  const std::optional<ActingAs>& as = std::nullopt) {
  return {std::string(method.name), as_json_text(params), as};
}

// The hub's answer to a method that it does not have.
bool is_unknown_method(const Error& error);

// The error for something that only a newer hub can do.
Failure hub_too_old(std::string_view feature);

// Says that a result which cannot be decoded comes from another version.
Error unreadable_result(const Error& error);

// A newer hub may end a run with a status that this program does not know.
inline bool has_ended(const Run& run) {
  return is_final(run.status) || run.finished_at.has_value();
}

// Passes over the fields and states that this program does not know.
template <class Value>
Result<Value> read_result(const Result<Json>& result) {
  SPOKE_CHECK(result);
  return decode<Value>(*result, codec::Unknown::keep_default).map_error(unreadable_result);
}

}  // namespace spoke::node
