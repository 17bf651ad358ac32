spoke_library(daemon SOURCES agent_admin.cpp daemon.cpp local_api.cpp speaker.cpp workspace.cpp
  USES spoke_config spoke_runs)
