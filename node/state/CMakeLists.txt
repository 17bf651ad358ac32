spoke_library(state SOURCES agents.cpp home.cpp memberships.cpp schema.cpp USES spoke_net spoke_sql)
