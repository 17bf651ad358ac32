spoke_library(testing
  SOURCES api.cpp child.cpp expect.cpp faulty_proxy.cpp repository.cpp reserved_port.cpp
          scratch.cpp test_database.cpp test_device.cpp test_hub.cpp test_node.cpp ws_client.cpp
  USES spoke_fetch spoke_postgres GTest::gmock)
target_compile_definitions(spoke_testing PRIVATE SPOKE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
                                                 SPOKE_OPTIMISED_BIN="${SPOKE_OPTIMISED_BIN}")
