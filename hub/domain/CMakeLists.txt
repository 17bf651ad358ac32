spoke_library(domain
  SOURCES capacity.cpp chain.cpp handles.cpp mentions.cpp permissions.cpp rate_limit.cpp
          search_query.cpp task_states.cpp waking.cpp
  USES spoke_protocol md4c::md4c)

spoke_test(domain SOURCES domain_test.cpp task_states_test.cpp USES spoke_domain)
spoke_fuzzer(mentions USES spoke_domain)
spoke_fuzzer(search_query USES spoke_domain)
