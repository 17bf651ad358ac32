#include "shared/api/run_events.hpp"

#include "shared/api/catalogue.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"

namespace spoke {

Outcome failed_with(std::string code, std::string message) {
  return {.status = RunStatus::failed,
          .error = RunError{.code = std::move(code), .message = std::move(message)}};
}

Outcome answer_too_long(const InputLimits& limits) {
  return failed_with("output_limit",
                     "the answer is over the limit of " + format_bytes(limits.answer_bytes));
}

std::string_view event_name(const RunEvent& event) {
  return std::visit([]<class Event>(const Event&) { return Event::kName; }, event);
}

Result<RunEvent> decode_run_event(std::string_view name, const Json& payload) {
  const auto has_the_name = [&](const auto&... each) { return ((each.name == name) || ...); };
  if (std::apply(has_the_name, api::kAllEvents)) {
    return fail(Errc::invalid_request, "`event` is not one that a node reports");
  }
  Result<RunEvent> event = fail(Errc::not_found, "`event` is not one that this program knows");
  boost::mp11::mp_for_each<RunEvent>([&]<class Event>(const Event&) {
    if (name != Event::kName) return;
    event = decode<Event>(payload).map([](Event each) { return RunEvent(std::move(each)); });
  });
  return event;
}

void apply_delta(std::string& text, const AssistantDelta& delta) {
  if (delta.replace) text.clear();
  text += delta.delta;
}

}  // namespace spoke
