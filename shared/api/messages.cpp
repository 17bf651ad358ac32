#include "shared/api/messages.hpp"

#include "shared/base/text.hpp"

namespace spoke {

Result<> check_message_text(std::string_view text, const InputLimits& limits) {
  if (std::ssize(text) > limits.text_bytes) {
    return fail(Errc::too_large, "`text` is over the limit of " + format_bytes(limits.text_bytes));
  }
  if (trim(text).empty()) return fail(Errc::invalid_request, "`text` must not be empty");
  return {};
}

Failure nobody_was_woken(const Agent& agent) {
  if (agent.status == AgentStatus::archived) {
    return fail(Errc::conflict, agent.name + " is archived, so nothing was started",
                agent.owner + " can bring it back with `spoke agent add`");
  }
  if (!agent.inbox_only) return fail(Errc::invalid_request, "an agent cannot ask itself");
  return fail(Errc::conflict, agent.name + " cannot be invoked", "the message is in its inbox");
}

}  // namespace spoke
