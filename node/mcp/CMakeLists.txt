spoke_library(mcp SOURCES compact.cpp protocol.cpp session_reporter.cpp stdio_server.cpp tools.cpp
  USES spoke_state spoke_terminal)

spoke_test(mcp SOURCES mcp_client.cpp mcp_test.cpp privacy_test.cpp task_tool_test.cpp
  USES spoke_mcp RUNS spoke spoke-hub ON_POSTGRES Mcp.*:McpScreening.*:McpTasks.*)
spoke_test(team SOURCES interop/sdk_test.cpp interop/team_test.cpp
  USES spoke_real_agents RUNS spoke spoke-hub LABEL interop)
