find_path(CCTZ_INCLUDE cctz/time_zone.h REQUIRED)
find_library(CCTZ_LIBRARY cctz REQUIRED)

spoke_library(domain USES spoke_api ${CCTZ_LIBRARY})
target_include_directories(spoke_domain SYSTEM PUBLIC ${CCTZ_INCLUDE})

spoke_test(domain SOURCES domain_test.cpp event_filter_test.cpp schedule_test.cpp
  task_states_test.cpp USES spoke_domain)
spoke_fuzzer(search_query USES spoke_domain)
spoke_fuzzer(schedule USES spoke_domain)
spoke_fuzzer(event_filter USES spoke_domain)
