# The node mostly waits, and -O2 would make this half of the build a half longer.
add_compile_options("$<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O1>")

add_subdirectory(process)
add_subdirectory(isolation)
add_subdirectory(providers)
add_subdirectory(share)
add_subdirectory(state)
add_subdirectory(link)
add_subdirectory(trust)
add_subdirectory(runs)
add_subdirectory(terminal)
add_subdirectory(mcp)
add_subdirectory(daemon)
add_subdirectory(setup)
add_subdirectory(cli)

add_executable(spoke main.cpp)
target_link_libraries(spoke PRIVATE spoke_cli)
install(TARGETS spoke)

spoke_test(node_rules
  SOURCES link/async_test.cpp link/link_test.cpp runs/event_buffer_test.cpp runs/policy_test.cpp
          runs/run_queue_test.cpp state/growth_test.cpp
  USES spoke_runs)

# These run the real programs.
spoke_test(node
  SOURCES cli/commands_test.cpp daemon/access_test.cpp link/delivery_test.cpp
          link/hub_address_test.cpp runs/runner_test.cpp
  USES spoke_stand_in
  RUNS spoke spoke-hub
  ON_POSTGRES Commands.*:Access.*:InsideARun.*:Delivery.*:Runs.*:LongAnswers.*)
