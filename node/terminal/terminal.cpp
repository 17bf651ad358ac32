#include "node/terminal/terminal.hpp"

namespace spoke::node {

std::unique_ptr<Terminal> find_terminal(const CallerEvidence& evidence, const Path& spoke_home) {
  const auto caller = identify_caller(evidence);
  if (!caller || evidence.environment.contains("SPOKE_RUN_TOKEN")) return nullptr;
  const std::string_view provider = caller->provider->name;
  if (provider == "claude" && !is_one_shot(*caller, evidence)) return claude_terminal(evidence);
  if (provider == "opencode") return opencode_terminal(evidence, spoke_home);
  return nullptr;
}

TurnEnd stopped_by_person() {
  return {{.status = RunStatus::cancelled}};
}

TurnEnd joined_by_person() {
  return {failed_with("interrupted",
                      "its owner typed into the same turn, so the answer stays in their terminal")};
}

TurnEnd terminal_closed() {
  return {failed_with("interrupted",
                      "its session was closed in the terminal, and it may have done part of the "
                      "work; it runs again only if someone asks again")};
}

Failure turn_not_begun() {
  return fail(Errc::unavailable, "the session did not begin a turn for the request");
}

}  // namespace spoke::node
