find_package(simdjson CONFIG REQUIRED)

spoke_library(bodies SOURCES bodies.cpp USES spoke_api)

spoke_library(bench
  SOURCES agents.cpp backlog.cpp client.cpp connections.cpp history.cpp isolation.cpp
          jetstream.cpp load.cpp measure.cpp relaying.cpp report.cpp spoke.cpp stalls.cpp
          tenfold.cpp warm.cpp
  USES spoke_bodies spoke_real_agents spoke_testing simdjson::simdjson)
target_compile_definitions(spoke_bench PRIVATE
  SPOKE_OPEN_CHANNEL="${CMAKE_CURRENT_SOURCE_DIR}/open_channel.mjs")

add_executable(spoke-bench main.cpp)
target_link_libraries(spoke-bench PRIVATE spoke_bench spoke_config)
add_dependencies(spoke-bench spoke spoke-hub)
set_target_properties(spoke_bench spoke-bench PROPERTIES EXCLUDE_FROM_ALL ON)

spoke_test(bodies SOURCES bodies_test.cpp USES spoke_bodies)
