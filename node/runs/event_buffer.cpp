#include "node/runs/event_buffer.hpp"

#include <algorithm>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// Even with every byte escaped, an event fits the smallest request that a hub takes.
constexpr std::size_t kPieceBytes = 16 * kKiB;
constexpr std::size_t kReportBytes = kLeastRequestBytes / 2;
constexpr std::size_t kLongestId = 256;
constexpr std::int64_t kMostOutputBytes = 4 * kMiB;
constexpr std::size_t kMostWaitingEvents = 10'000;

void shorten(std::string& text, std::size_t most = kPieceBytes) {
  if (text.size() > most) text = std::string(cut_text(text, most)) + " [cut]";
}

void conceal(std::optional<std::string>& text, Activity activity) {
  if (activity != Activity::output) text.reset();
  if (text) shorten(*text);
}

ReportedEvent as_reported(const RunEvent& event) {
  return {std::string(event_name(event)), event_payload(event)};
}

}  // namespace

bool EventBuffer::add(RunEvent event) {
  if (const auto* delta = std::get_if<AssistantDelta>(&event)) return add_answer(*delta);
  if (activity_ == Activity::none || events_.size() >= kMostWaitingEvents) return true;
  if (auto* output = std::get_if<ExecOutput>(&event)) {
    shorten(output->exec_id, kLongestId);
    add_output(*output);
    return true;
  }
  if (auto* tool = std::get_if<ToolStarted>(&event)) {
    shorten(tool->tool_id, kLongestId);
    shorten(tool->name, kLongestId);
    conceal(tool->input, activity_);
  } else if (auto* result = std::get_if<ToolCompleted>(&event)) {
    shorten(result->tool_id, kLongestId);
    conceal(result->output, activity_);
  } else if (auto* exec = std::get_if<ExecStarted>(&event)) {
    shorten(exec->exec_id, kLongestId);
    shorten(exec->command);
  } else {
    shorten(std::get<ExecCompleted>(event).exec_id, kLongestId);
  }
  events_.push_back(std::move(event));
  return true;
}

bool EventBuffer::add_answer(const AssistantDelta& delta) {
  const std::int64_t total = (delta.replace ? 0 : answer_bytes_) + std::ssize(delta.delta);
  if (total > limits_.answer_bytes) return false;
  answer_bytes_ = total;
  if (delta.replace) {
    // Or else an answer that is rewritten while the hub is away would pile up without limit.
    const auto unsent = events_.begin() + static_cast<std::ptrdiff_t>(sent_);
    const auto is_delta = [](const RunEvent& each) {
      return std::holds_alternative<AssistantDelta>(each);
    };
    events_.erase(std::remove_if(unsent, events_.end(), is_delta), events_.end());
    events_.emplace_back(AssistantDelta{.replace = true});
  }
  for (std::string_view rest = delta.delta; !rest.empty();) {
    const auto piece = cut_text(rest, kPieceBytes);
    rest.remove_prefix(piece.size());
    auto* last = events_.size() > sent_ ? std::get_if<AssistantDelta>(&events_.back()) : nullptr;
    if (last && last->delta.size() + piece.size() <= kPieceBytes) {
      last->delta += piece;
    } else {
      events_.emplace_back(AssistantDelta{.delta = std::string(piece)});
    }
  }
  return true;
}

void EventBuffer::add_output(const ExecOutput& output) {
  if (activity_ != Activity::output) return;
  for (std::string_view rest = output.output; !rest.empty() && output_bytes_ < kMostOutputBytes;) {
    std::string piece(cut_text(rest, kPieceBytes));
    rest.remove_prefix(piece.size());
    output_bytes_ += std::ssize(piece);
    if (output_bytes_ >= kMostOutputBytes)
      piece += "\n[the rest of this run's output is left out]\n";
    events_.emplace_back(ExecOutput{output.exec_id, output.stream, std::move(piece)});
  }
}

ReportParams EventBuffer::next_report(const RunId& run) {
  constexpr std::size_t kFraming = 64;
  ReportParams report{.run_id = run, .offset = acknowledged_};
  std::size_t bytes = 0;
  for (const RunEvent& event : events_) {
    if (bytes >= kReportBytes) break;
    report.events.push_back(as_reported(event));
    bytes += dump_json(report.events.back().payload).size() + kFraming;
  }
  sent_ = std::max(sent_, report.events.size());
  return report;
}

ReportParams EventBuffer::whole_report(const RunId& run) const {
  ReportParams report{.run_id = run, .offset = acknowledged_};
  std::ranges::transform(events_, std::back_inserter(report.events), as_reported);
  return report;
}

void EventBuffer::acknowledge(std::size_t count) {
  events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(count));
  acknowledged_ += static_cast<std::int64_t>(count);
  sent_ -= count;
}

void EventBuffer::restore(const ReportParams& report) {
  events_.clear();
  acknowledged_ = report.offset;
  for (const ReportedEvent& reported : report.events) {
    if (auto event = decode_run_event(reported.event, reported.payload)) {
      events_.push_back(std::move(*event));
    }
  }
  sent_ = events_.size();
}

}  // namespace spoke::node
