spoke_library(providers
  SOURCES command.cpp evidence.cpp provider.cpp
          acp/acp.cpp acp/acp_calls.cpp acp/acp_dialogue.cpp
          claude/claude.cpp claude/claude_dialogue.cpp claude/claude_sessions.cpp
          codex/codex.cpp codex/codex_dialogue.cpp codex/codex_policy.cpp
          common/access.cpp common/cli.cpp common/dialogue.cpp common/json_child.cpp
          common/json_view.cpp common/rpc_dialogue.cpp common/session_files.cpp
          common/session_files_posix.cpp common/transcript.cpp
          cursor/cursor.cpp cursor/cursor_dialogue.cpp
          opencode/opencode.cpp opencode/opencode_database.cpp
  USES spoke_process SQLite::SQLite3)
