spoke_library(trust USES spoke_link)

spoke_test(trust SOURCES devices_test.cpp lying_hub_test.cpp verifier_test.cpp
  USES spoke_trust RUNS spoke spoke-hub ON_POSTGRES DeviceKeys.ANewPhone*)
