spoke_library(methods
  SOURCES agents.cpp approvals.cpp channels.cpp events.cpp founding.cpp hub.cpp inbox.cpp
          invites.cpp log_cursor.cpp lookup.cpp members.cpp messages.cpp nodes.cpp paging.cpp
          posting.cpp reports.cpp roster.cpp run_life.cpp runs.cpp sweep.cpp table.cpp threads.cpp
          workspace.cpp
          access.cpp audit.cpp builtin_tools.cpp keys.cpp reference.cpp task_life.cpp tasks.cpp
          tools.cpp
          artifacts.cpp run_feed.cpp
  USES spoke_net spoke_store)

spoke_test(apps SOURCES apps_test.cpp tasks_test.cpp ../domain/task_states_test.cpp
  USES spoke_domain RUNS spoke-hub)
set_property(SOURCE apps_test.cpp
  PROPERTY COMPILE_DEFINITIONS SPOKE_API_PAGE="${PROJECT_SOURCE_DIR}/docs/api.md")
