spoke_library(http USES spoke_dispatch spoke_web spoke_websocket)

spoke_test(resources SOURCES event_streams_test.cpp resources_test.cpp transfers_test.cpp
  USES spoke_sql RUNS spoke spoke-hub ON_POSTGRES *)
