#include "node/providers/provider.hpp"

#include <fmt/format.h>

#include "node/providers/acp/acp.hpp"
#include "node/providers/claude/claude.hpp"
#include "node/providers/codex/codex.hpp"
#include "node/providers/command.hpp"
#include "node/providers/cursor/cursor.hpp"
#include "node/providers/openclaw/openclaw.hpp"
#include "node/providers/opencode/opencode.hpp"
#include "shared/api/catalogue.hpp"

namespace spoke::node {

const std::vector<const Provider*>& all_providers() {
  static const std::vector kProviders{&kClaudeProvider, &kCodexProvider,    &kOpenCodeProvider,
                                      &kCursorProvider, &kOpenClawProvider, &kAcpProvider,
                                      &kCommandProvider};
  return kProviders;
}

Result<const Provider*> find_provider(std::string_view name) {
  if (name == kToolProvider) return &kCommandProvider;
  std::vector<std::string_view> names;
  for (const Provider* provider : all_providers()) {
    if (provider->name == name) return provider;
    names.push_back(provider->name);
  }
  return fail(Errc::invalid_request, fmt::format("there is no provider `{}`", name),
              fmt::format("the providers are: {}", fmt::join(names, ", ")));
}

Result<> check_turn(const Provider& provider, const Turn& turn) {
  if (turn.level < Level::read) return fail(Errc::forbidden, "no turn runs below level `read`");
  SPOKE_CHECK(provider.check_level(turn.level));
  if (turn.mcp && turn.mcp->command.empty()) {
    return fail(Errc::invalid_request, "the turn's MCP server has no command");
  }
  if (turn.session.kind == SessionPlan::Kind::fresh) return {};
  return provider.check_session_id(turn.session.id);
}

Result<> any_level(Level /*level*/) {
  return {};
}

Environment same_environment(Environment environment, const Path& /*state*/) {
  return environment;
}

SessionState unknown_session(const std::string& /*id*/, const Environment& /*environment*/) {
  return {};
}

std::vector<Finding> nothing_to_diagnose(const Environment& /*environment*/) {
  return {};
}

}  // namespace spoke::node
