#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "shared/api/limits.hpp"
#include "shared/api/records.hpp"
#include "shared/base/json.hpp"

// The one vocabulary that every provider's output is turned into.
namespace spoke {

struct AssistantDelta {
  static constexpr std::string_view kName = "assistant.delta";
  std::string delta;
  bool replace = false;                      // `delta` is the whole text so far.
  std::optional<std::size_t> message_start;  // Where in the text a new message begins. Not sent.
};
BOOST_DESCRIBE_STRUCT(AssistantDelta, (), (delta, replace))

struct ToolStarted {
  static constexpr std::string_view kName = "tool.started";
  std::string tool_id;
  std::string name;
  std::optional<std::string> input;
};
BOOST_DESCRIBE_STRUCT(ToolStarted, (), (tool_id, name, input))

struct ToolCompleted {
  static constexpr std::string_view kName = "tool.completed";
  std::string tool_id;
  bool ok = false;
  std::optional<std::string> output;
};
BOOST_DESCRIBE_STRUCT(ToolCompleted, (), (tool_id, ok, output))

struct ExecStarted {
  static constexpr std::string_view kName = "exec.started";
  std::string exec_id;
  std::string command;
};
BOOST_DESCRIBE_STRUCT(ExecStarted, (), (exec_id, command))

struct ExecOutput {
  static constexpr std::string_view kName = "exec.output";
  std::string exec_id;
  std::string stream;  // "stdout" or "stderr"
  std::string output;
};
BOOST_DESCRIBE_STRUCT(ExecOutput, (), (exec_id, stream, output))

struct ExecCompleted {
  static constexpr std::string_view kName = "exec.completed";
  std::string exec_id;
  Nullable<std::int64_t> exit_code;
  std::optional<bool> failed;  // Only where no exit code says so.
};
BOOST_DESCRIBE_STRUCT(ExecCompleted, (), (exec_id, exit_code, failed))

// The model has had this correction, within the run.
struct CorrectionDelivered {
  static constexpr std::string_view kName = "correction.delivered";
  MessageId message_id;
};
BOOST_DESCRIBE_STRUCT(CorrectionDelivered, (), (message_id))

using RunEvent = std::variant<AssistantDelta, ToolStarted, ToolCompleted, ExecStarted, ExecOutput,
                              ExecCompleted, CorrectionDelivered>;

// A part of an answer, in bytes.
struct TextSpan {
  std::int64_t start = 0;
  std::int64_t size = 0;
};
BOOST_DESCRIBE_STRUCT(TextSpan, (), (start, size))

struct Outcome {
  RunStatus status = RunStatus::completed;
  std::optional<RunError> error;
  std::optional<Usage> usage;
  Signature signature;                   // Of the answer, by its node.
  std::optional<TextSpan> last_message;  // Absent, it is the whole answer.
};
BOOST_DESCRIBE_STRUCT(Outcome, (), (status, error, usage, signature, last_message))

Outcome failed_with(std::string code, std::string message);
Outcome answer_too_long(const InputLimits& limits);

std::string_view event_name(const RunEvent& event);

// It fails with `not_found` for a name that this program does not know.
Result<RunEvent> decode_run_event(std::string_view name, const Json& payload);

void apply_delta(std::string& text, const AssistantDelta& delta);

}  // namespace spoke
