spoke_library(admin USES spoke_adapters spoke_config spoke_methods)

spoke_test(hubs SOURCES maintenance_test.cpp several_hubs_test.cpp RUNS spoke spoke-hub)
spoke_test(operating SOURCES operating_test.cpp USES spoke_sql RUNS spoke-hub
  ON_POSTGRES Draining.*:Metrics.Count*)
