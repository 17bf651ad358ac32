spoke_library(methods
  SOURCES agents.cpp approvals.cpp channels.cpp events.cpp founding.cpp hub.cpp inbox.cpp
          invites.cpp log_cursor.cpp lookup.cpp members.cpp messages.cpp nodes.cpp paging.cpp
          posting.cpp reports.cpp roster.cpp run_life.cpp runs.cpp sweep.cpp table.cpp threads.cpp
          workspace.cpp
  USES spoke_net spoke_store)
