add_subdirectory(domain)
add_subdirectory(store)
add_subdirectory(methods)
add_subdirectory(server)

add_executable(spoke-hub main.cpp)
target_link_libraries(spoke-hub PRIVATE spoke_server)
install(TARGETS spoke-hub)
