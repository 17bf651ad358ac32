spoke_library(adapters USES spoke_http)

spoke_test(gateway SOURCES crabwalk_gateway_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(webhooks SOURCES webhook_receiver_test.cpp ../changes/triggers_test.cpp
  RUNS spoke spoke-hub ON_POSTGRES Webhooks.*:Schedules.*)
