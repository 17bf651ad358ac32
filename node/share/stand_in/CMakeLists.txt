add_executable(stand-in-cloudflared edge.cpp invocation.cpp main.cpp)
target_link_libraries(stand-in-cloudflared PRIVATE spoke_net)

spoke_library(stand_in SOURCES stand_in.cpp USES spoke_testing)
add_dependencies(spoke_stand_in stand-in-cloudflared)
