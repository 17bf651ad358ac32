spoke_library(store
  SOURCES absences.cpp agents.cpp api_keys.cpp approvals.cpp artifacts.cpp batch.cpp channels.cpp
          copy.cpp credentials.cpp events.cpp idempotency.cpp messages.cpp nodes.cpp open_runs.cpp
          posted.cpp principals.cpp reserve.cpp runs.cpp schema.cpp search.cpp search_index.cpp
          store.cpp tasks.cpp threads.cpp tools.cpp workspaces.cpp
  USES spoke_crypto spoke_domain spoke_os spoke_postgres Threads::Threads)
