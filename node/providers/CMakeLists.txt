find_package(tomlplusplus CONFIG REQUIRED)

spoke_library(providers
  SOURCES command.cpp evidence.cpp provider.cpp read_rules.cpp
          acp/acp.cpp acp/acp_calls.cpp acp/acp_dialogue.cpp
          claude/claude.cpp claude/claude_dialogue.cpp claude/claude_isolation.cpp
          claude/claude_sessions.cpp claude/claude_warming.cpp
          codex/codex.cpp codex/codex_dialogue.cpp codex/codex_home.cpp codex/codex_policy.cpp
          common/access.cpp common/cli.cpp common/deferred_turn.cpp common/dialogue.cpp
          common/json_child.cpp common/json_view.cpp common/owner_settings.cpp
          common/rpc_dialogue.cpp common/session_files.cpp
          common/session_files_posix.cpp common/session_files_windows.cpp common/transcript.cpp
          cursor/cursor.cpp cursor/cursor_dialogue.cpp
          openclaw/device_key.cpp openclaw/gateway_calls.cpp openclaw/gateway_turn.cpp
          openclaw/openclaw.cpp openclaw/openclaw_dialogue.cpp openclaw/openclaw_stream.cpp
          opencode/opencode.cpp opencode/opencode_config.cpp opencode/opencode_database.cpp
          opencode/opencode_isolation.cpp opencode/opencode_project.cpp
          opencode/opencode_questions.cpp opencode/opencode_server.cpp
  USES spoke_fetch spoke_isolation SQLite3::SQLite3 tomlplusplus::tomlplusplus)

if(SPOKE_TESTS OR SPOKE_BENCH)
  spoke_library(provider_testing SOURCES testing/played_dialogue.cpp testing/recorded_turn.cpp
    USES spoke_providers spoke_testing)
  spoke_library(real_agents SOURCES interop/real_agents.cpp USES spoke_provider_testing)
  target_compile_definitions(spoke_real_agents
    PRIVATE SPOKE_INTEROP="${CMAKE_CURRENT_SOURCE_DIR}/interop")
endif()

spoke_test(providers
  SOURCES evidence_test.cpp provider_test.cpp read_rules_test.cpp
          acp/acp_test.cpp claude/claude_test.cpp
          codex/codex_test.cpp common/access_test.cpp common/json_child_test.cpp
          common/transcript_test.cpp cursor/cursor_test.cpp opencode/opencode_test.cpp
  USES spoke_provider_testing spoke_sql)
spoke_test(real_agents SOURCES interop/provider_quirks_test.cpp interop/real_agents_test.cpp
  USES spoke_real_agents LABEL interop)
spoke_test(openclaw SOURCES openclaw/openclaw_test.cpp openclaw/stand_in_test.cpp
  USES spoke_provider_testing RUNS spoke spoke-hub)
spoke_test(real_openclaw SOURCES interop/openclaw/real_openclaw_test.cpp
  USES spoke_provider_testing LABEL openclaw)
if(SPOKE_TESTS)
  target_compile_definitions(real_openclaw_test
    PRIVATE SPOKE_INTEROP="${CMAKE_CURRENT_SOURCE_DIR}/interop")
endif()

spoke_fuzzer(dialogues USES spoke_providers)
