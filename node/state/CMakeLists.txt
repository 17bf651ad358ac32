spoke_library(state USES spoke_net spoke_sql)
