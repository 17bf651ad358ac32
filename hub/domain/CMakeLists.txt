spoke_library(domain USES spoke_api md4c::md4c)

spoke_test(domain SOURCES domain_test.cpp task_states_test.cpp USES spoke_domain)
spoke_fuzzer(mentions USES spoke_domain)
spoke_fuzzer(search_query USES spoke_domain)
