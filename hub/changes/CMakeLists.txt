spoke_library(changes USES spoke_net spoke_store)

spoke_test(erasing SOURCES cleanups_test.cpp copies_test.cpp ../methods/sessions_test.cpp RUNS spoke-hub
  ON_POSTGRES Cleanups.*:Copies.*:SignIns.*)
spoke_test(lending
  SOURCES capacity_test.cpp others_words_test.cpp patches_test.cpp ../methods/permissions_test.cpp
  RUNS spoke-hub ON_POSTGRES *)
