spoke_library(state SOURCES agent_settings.cpp agents.cpp disk.cpp home.cpp memberships.cpp schema.cpp
  USES spoke_net spoke_sql)
