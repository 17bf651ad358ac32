spoke_library(dispatch USES spoke_changes)

spoke_test(limits
  SOURCES crowd_test.cpp limits_test.cpp ${PROJECT_SOURCE_DIR}/shared/net/test_network.cpp
  USES spoke_dispatch RUNS spoke-hub ON_POSTGRES CostlyInput.OfM*:CostlyInput.OfS*)
