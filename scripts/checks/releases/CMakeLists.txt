spoke_library(interface SOURCES breaks.cpp interface.cpp USES spoke_testing)

add_executable(print-interface print_interface.cpp)
target_link_libraries(print-interface PRIVATE spoke_interface)
target_precompile_headers(print-interface REUSE_FROM common_headers)
add_dependencies(print-interface spoke spoke-hub)

spoke_test(releases SOURCES interface_test.cpp stored_data_test.cpp
  USES spoke_interface RUNS spoke spoke-hub)
target_compile_definitions(releases_test PRIVATE SPOKE_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}")
