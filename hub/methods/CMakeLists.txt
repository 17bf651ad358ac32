spoke_library(methods
  SOURCES access.cpp agents.cpp approvals.cpp artifacts.cpp audit.cpp builtin_tools.cpp
          channels.cpp copies.cpp events.cpp founding.cpp hub.cpp inbox.cpp invites.cpp keys.cpp
          log_cursor.cpp lookup.cpp members.cpp message_changes.cpp messages.cpp nodes.cpp
          paging.cpp posting.cpp reference.cpp reports.cpp resource_paths.cpp restore.cpp
          roster.cpp run_changes.cpp run_feed.cpp run_life.cpp runs.cpp sessions.cpp sweep.cpp
          table.cpp task_life.cpp tasks.cpp threads.cpp tools.cpp unread.cpp workspace.cpp
  USES spoke_net spoke_store)

spoke_test(apps SOURCES apps_test.cpp chat_test.cpp tasks_test.cpp RUNS spoke-hub ON_POSTGRES *)
set_property(SOURCE apps_test.cpp
  PROPERTY COMPILE_DEFINITIONS SPOKE_API_PAGE="${PROJECT_SOURCE_DIR}/docs/api.md")
spoke_test(erasing SOURCES copies_test.cpp sessions_test.cpp RUNS spoke-hub
  ON_POSTGRES Copies.*:SignIns.*)
spoke_test(lending
  SOURCES capacity_test.cpp others_words_test.cpp permissions_test.cpp run_changes_test.cpp
  RUNS spoke-hub ON_POSTGRES *)
