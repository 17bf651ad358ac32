spoke_library(daemon
  SOURCES agent_admin.cpp daemon.cpp discovery.cpp isolation_change.cpp local_api.cpp
          mcp_service.cpp presence.cpp screening.cpp speaker.cpp uploads.cpp workspace.cpp
  USES spoke_config spoke_mcp spoke_runs)
