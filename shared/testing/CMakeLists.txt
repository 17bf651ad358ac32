spoke_library(testing SOURCES child.cpp expect.cpp scratch.cpp USES spoke_fetch GTest::gmock)
target_compile_definitions(spoke_testing PRIVATE SPOKE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
