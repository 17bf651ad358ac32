#include "node/cli/corrections.hpp"

#include <fmt/core.h>

#include "node/cli/output.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {

std::string count_corrections(const Run& run) {
  const std::size_t count = run.pending_corrections.size();
  if (count == 0) return "";
  return fmt::format("{} correction{} {} the agent", count, count == 1 ? "" : "s",
                     is_final(run.status) ? "never reached" : "on the way to");
}

std::string describe_corrections(const NodeClient& node, const Run& run) {
  if (run.pending_corrections.empty()) return "";
  std::string text = count_corrections(run) + ":";
  for (const MessageId& id : run.pending_corrections) {
    const auto found = node.call(api::kMessagesGet, {id});
    text += "\n  " + (found ? fmt::format("from {}\n{}", printable_line(found->message.author.name),
                                          quote_exactly(found->message.text))
                            : printable_line(found.error().message));
  }
  return text;
}

}  // namespace spoke::node
