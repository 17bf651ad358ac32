spoke_library(link USES spoke_fetch spoke_state)

spoke_test(versions SOURCES versions_test.cpp USES spoke_state RUNS spoke spoke-hub)

if(SPOKE_TESTS AND LINUX)
  add_test(NAME Partition.NodesInNamespacesConverseAcrossIt
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/partition_test.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
  set_tests_properties(Partition.NodesInNamespacesConverseAcrossIt PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 300 LABELS core)
endif()
