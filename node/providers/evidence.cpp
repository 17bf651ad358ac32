#include "node/providers/evidence.hpp"

#include <nlohmann/json.hpp>

#include "node/providers/acp/acp.hpp"
#include "node/providers/claude/claude.hpp"
#include "node/providers/codex/codex.hpp"
#include "node/providers/cursor/cursor.hpp"
#include "node/providers/opencode/opencode.hpp"
#include "node/providers/opencode/opencode_database.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// The name decides whenever there is one: an agent started inside another inherits its variables.
const Provider* provider_of(const CallerEvidence& evidence) {
  const std::string name = lower_ascii(evidence.client_name);
  const auto is = [&](std::string_view start, const std::string& telltale) {
    return name.empty() ? !variable(evidence.environment, telltale).empty()
                        : name.starts_with(start);
  };
  if (is("claude-code", "CLAUDE_CODE_SESSION_ID")) return &kClaudeProvider;
  if (is("codex", "CODEX_THREAD_ID")) return &kCodexProvider;
  if (is("opencode", "OPENCODE_PID")) return &kOpenCodeProvider;
  if (is("cursor", "CURSOR_AGENT")) return &kCursorProvider;
  if (is("gemini-cli", "GEMINI_CLI")) return &kAcpProvider;
  return nullptr;
}

void find_claude_session(const CallerEvidence& evidence, Caller& caller) {
  caller.session = variable(evidence.environment, "CLAUDE_CODE_SESSION_ID");
  Path directory = variable(evidence.environment, "CLAUDE_PROJECT_DIR");
  for (const std::int64_t pid : evidence.parent_pids) {
    const auto process = find_claude_process(pid, evidence.environment);
    if (!process) continue;
    caller.session = process->session;
    directory = process->directory;
    break;
  }
  if (!directory.empty()) caller.directory = directory;
}

// The server may belong to a daemon, whose directory is not the session's.
void find_codex_session(const CallerEvidence& evidence, Caller& caller) {
  const Json meta = parse_json(evidence.call_meta).value_or(Json());
  const std::string id = JsonView(meta)["threadId"].text();
  caller.session = id;
  caller.directory =
      kCodexProvider.inspect_session(id, evidence.environment).directory.value_or(caller.directory);
}

}  // namespace

std::optional<Caller> identify_caller(const CallerEvidence& evidence) {
  Caller caller{.provider = provider_of(evidence), .directory = evidence.directory};
  if (caller.provider == nullptr) return std::nullopt;
  if (caller.provider == &kClaudeProvider) find_claude_session(evidence, caller);
  if (caller.provider == &kCodexProvider) find_codex_session(evidence, caller);
  // Outside a call, a session that is answering in this directory may be another process's.
  if (caller.provider == &kOpenCodeProvider && !evidence.call_meta.empty()) {
    caller.session = find_calling_opencode_session(evidence.directory, evidence.environment);
  }
  if (caller.session && !caller.provider->check_session_id(*caller.session)) caller.session.reset();
  return caller;
}

bool is_one_shot(const Caller& caller, const CallerEvidence& evidence) {
  if (caller.provider == &kClaudeProvider) {
    return variable(evidence.environment, "CLAUDE_CODE_ENTRYPOINT").starts_with("sdk-");
  }
  if (caller.provider == &kCodexProvider) {
    const Json meta = parse_json(evidence.call_meta).value_or(Json());
    return JsonView(meta)["x-codex-turn-metadata"]["turn_trigger"] == "exec";
  }
  return caller.provider == &kOpenCodeProvider && caller.session &&
         is_unattended_opencode_session(*caller.session, evidence.environment);
}

}  // namespace spoke::node
