spoke_library(terminal USES spoke_fetch spoke_providers)

file(READ opencode_plugin.mjs plugin)
file(CONFIGURE OUTPUT opencode_plugin.inc CONTENT "R\"js(@plugin@)js\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS opencode_plugin.mjs)
target_include_directories(spoke_terminal PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

spoke_test(terminal SOURCES terminal_test.cpp USES spoke_runs spoke_terminal)
spoke_test(real_terminal SOURCES real_terminal_test.cpp testing/desk.cpp
  USES spoke_real_agents spoke_sql RUNS spoke spoke-hub LABEL interop)
spoke_fuzzer(claude_turn USES spoke_terminal)
