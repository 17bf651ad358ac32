spoke_library(runs USES spoke_providers spoke_trust)

spoke_test(run_session SOURCES images_test.cpp run_session_test.cpp warm_processes_test.cpp
  USES spoke_runs)

if(SPOKE_TESTS)
  spoke_library(lending_testing SOURCES testing/lending.cpp testing/markers.cpp USES spoke_testing)
endif()
spoke_test(isolated SOURCES checkouts_test.cpp sandbox_test.cpp triggers_test.cpp
  USES spoke_lending_testing RUNS spoke spoke-hub)
spoke_test(real_lending SOURCES real_lending_test.cpp real_team_day_test.cpp
  USES spoke_lending_testing spoke_real_agents RUNS spoke spoke-hub LABEL interop)
spoke_test(real_conversation SOURCES real_conversation_test.cpp
  USES spoke_real_agents RUNS spoke spoke-hub LABEL interop)
spoke_test(outcomes SOURCES conversation_test.cpp outcomes_test.cpp RUNS spoke spoke-hub)
