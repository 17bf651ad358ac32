spoke_library(domain USES spoke_api)

spoke_test(domain SOURCES domain_test.cpp task_states_test.cpp USES spoke_domain)
spoke_fuzzer(search_query USES spoke_domain)
