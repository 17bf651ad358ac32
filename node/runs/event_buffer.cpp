#include "node/runs/event_buffer.hpp"

#include <fmt/core.h>

#include <limits>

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

JsonText as_reported(const RunEvent& event) {
  const JsonText payload = std::visit([](const auto& each) { return as_json_text(each); }, event);
  return {fmt::format(R"({{"event":"{}","payload":{}}})", event_name(event), payload.text)};
}

}  // namespace

bool EventBuffer::add(RunEvent event) {
  if (const auto* delta = std::get_if<AssistantDelta>(&event)) return add_answer(*delta);
  if (std::holds_alternative<CorrectionDelivered>(event)) {
    fresh_.push_back(std::move(event));
    return true;
  }
  if (activity_ == Activity::none || encoded_.size() + fresh_.size() >= kMostWaitingEvents)
    return true;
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
  fresh_.push_back(std::move(event));
  return true;
}

bool EventBuffer::add_answer(const AssistantDelta& delta) {
  const std::int64_t total = (delta.replace ? 0 : answer_bytes_) + std::ssize(delta.delta);
  if (total > limits_.answer_bytes) return false;
  answer_bytes_ = total;
  if (delta.replace) {
    // Or else an answer that is rewritten while the hub is away would pile up without limit.
    std::erase_if(
        fresh_, [](const RunEvent& each) { return std::holds_alternative<AssistantDelta>(each); });
    fresh_.emplace_back(AssistantDelta{.replace = true});
  }
  for (std::string_view rest = delta.delta; !rest.empty();) {
    const auto piece = cut_text(rest, kPieceBytes);
    rest.remove_prefix(piece.size());
    auto* last = fresh_.empty() ? nullptr : std::get_if<AssistantDelta>(&fresh_.back());
    if (last && last->delta.size() + piece.size() <= kPieceBytes) {
      last->delta += piece;
    } else {
      fresh_.emplace_back(AssistantDelta{.delta = std::string(piece)});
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
    fresh_.emplace_back(ExecOutput{output.exec_id, output.stream, std::move(piece)});
  }
}

EncodedReport EventBuffer::report_of(const RunId& run, std::size_t most_bytes) {
  EncodedReport report{.run_id = run, .offset = acknowledged_};
  for (std::size_t bytes = 0; bytes < most_bytes && !is_whole(report);) {
    if (report.events.size() == encoded_.size()) {
      encoded_.push_back(as_reported(fresh_.front()));
      fresh_.pop_front();
    }
    report.events.push_back(encoded_[report.events.size()]);
    bytes += report.events.back().text.size() + 1;
  }
  return report;
}

EncodedReport EventBuffer::next_report(const RunId& run) {
  return report_of(run, kReportBytes);
}

EncodedReport EventBuffer::whole_report(const RunId& run) {
  return report_of(run, std::numeric_limits<std::size_t>::max());
}

void EventBuffer::acknowledge(std::size_t count) {
  encoded_.erase(encoded_.begin(), encoded_.begin() + static_cast<std::ptrdiff_t>(count));
  acknowledged_ += static_cast<std::int64_t>(count);
}

void EventBuffer::restore(const ReportParams& report) {
  fresh_.clear();
  encoded_.clear();
  acknowledged_ = report.offset;
  for (const ReportedEvent& event : report.events) encoded_.push_back(as_json_text(event));
}

}  // namespace spoke::node
