#include "node/cli/output.hpp"

#include <fmt/chrono.h>

#include "shared/base/text.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {
namespace {

std::string marks_of(const Message& message) {
  std::string marks;
  if (message.forwarded_from) marks += fmt::format("  forwarded from {}", *message.forwarded_from);
  if (message.edited_at) marks += "  edited";
  if (message.pinned) marks += "  pinned";
  for (const Reaction& each : message.reactions)
    marks += fmt::format("  {} {}", each.emoji, each.names.size());
  return marks;
}

}  // namespace

// JSON escapes the C0 controls but not the C1 ones, which some terminals also obey.
void print_json(const Json& value, int indent) {
  const std::string text = dump_json(value, indent);
  write_out((printable(text) == text ? text : value.dump(indent, ' ', true)) + "\n");
}

Result<> report(const Context& context, const Json& result, std::string_view line) {
  context.json ? print_json(result) : say(line);
  context.has_reported = true;
  return {};
}

std::string quote_exactly(std::string_view text) {
  std::string quoted;
  for (const auto& line : split(text, "\n")) {
    if (!quoted.empty()) quoted += '\n';
    quoted += "  | " + (printable(line) == line ? line : Json(line).dump(-1, ' ', true));
  }
  return quoted;
}

void print_exactly(std::string_view text) {
  if (const std::string quoted = quote_exactly(text); !quoted.empty()) say(quoted);
}

void warn_of(const Error& error) {
  warn(error.message + (error.hint ? "; " + *error.hint : ""));
}

void print_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      line += fmt::format("{:{}}", printable_line(row[i]), widths[i] + 2);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    write_out((&row == &rows.front() ? paint(stdout, Colour::dim, line) : line) + "\n");
  }
}

// Every line of the text is indented, so that none can pose as another message's heading.
void print_message(const Message& message, std::string_view place) {
  const bool is_agent = message.author.kind == PrincipalKind::agent;
  std::string text = fmt::format(
      "{} {}\n  ",
      paint(stdout, is_agent ? Colour::green : Colour::bold, printable_line(message.author.name)),
      paint(stdout, Colour::dim,
            printable_line(fmt::format("{}{}{}  {}{}", place, place.empty() ? "" : "  ",
                                       local_time(message.created_at), message.thread_id.value,
                                       marks_of(message)))));
  for (const char c : printable(trim(message.text, "\r\n")))
    text += c == '\n' ? "\n  " : std::string(1, c);
  // Not indented as the text is, so that no text can pose as one.
  for (const Artifact& artifact : message.artifacts) {
    text +=
        "\n" + paint(stdout, Colour::dim,
                     printable_line(fmt::format("+ {} ({} bytes): spoke artifact get {}",
                                                artifact.name, artifact.size, artifact.id.value)));
  }
  if (message.truncated && message.run_id) {
    text += "\n  " + paint(stdout, Colour::dim,
                           "[cut: `spoke run show " + message.run_id->value + "` has it all]");
  }
  write_out(text + "\n");
}

std::string describe(const Run& run) {
  const std::string_view status = name_of(run.status);
  if (run.error) return fmt::format("{} ({}): {}", status, run.error->code, run.error->message);
  if (run.reason == "node_offline") return "queued: its node is offline";
  if (run.reason == "agent_busy") return "queued: it is busy with an earlier request";
  if (run.reason == "question") return "waiting for an answer from " + run.origin;
  if (run.status == RunStatus::waiting) return "waiting for its owner's approval";
  if (run.stop_pending) return "cancelled, which its machine has not yet confirmed";
  if (run.denied_calls > 0)
    return fmt::format("{}; its owner did not allow {} of its tool calls", status,
                       run.denied_calls);
  if (run.live) return fmt::format("{} in its owner's open terminal", status);
  return std::string(status);
}

std::string describe_cost(const UsageTotal& used) {
  if (!used.cost_usd) return "unknown";
  return fmt::format("${:.4f}{}", *used.cost_usd, used.runs_without_cost ? " or more" : "");
}

std::string local_time(TimePoint time) {
  const std::time_t seconds = std::chrono::system_clock::to_time_t(time);
  return fmt::format("{:%Y-%m-%d %H:%M}", *std::localtime(&seconds));
}

std::string channel_label(const Channel& channel) {
  return (channel.kind == ChannelKind::dm ? "@" : "#") + channel.name;
}

}  // namespace spoke::node
