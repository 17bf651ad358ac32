add_subdirectory(domain)
add_subdirectory(store)
add_subdirectory(changes)
add_subdirectory(dispatch)
add_subdirectory(methods)
add_subdirectory(web)
add_subdirectory(websocket)
add_subdirectory(http)
add_subdirectory(adapters)
add_subdirectory(admin)

add_executable(spoke-hub main.cpp)
target_link_libraries(spoke-hub PRIVATE spoke_admin)
# One thread frees what another has allocated, which takes glibc a fifth of the hub's time.
find_library(JEMALLOC libjemalloc_pic.a)
if(LINUX AND JEMALLOC AND NOT SPOKE_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  target_link_libraries(spoke-hub PRIVATE ${JEMALLOC})
endif()
install(TARGETS spoke-hub)

spoke_test(hub
  SOURCES admin/serve_test.cpp dispatch/log_test.cpp http/transport_test.cpp
          methods/messages_test.cpp methods/people_test.cpp methods/roles_test.cpp
          methods/runs_test.cpp store/absences_test.cpp store/batch_test.cpp store/cost_test.cpp
  USES spoke_admin SQLite3::SQLite3
  RUNS spoke-hub
  ON_POSTGRES *-Absences.*:Cost.*:Config.*:Serve.Refuses*:Serve.KeepsSecrets*)
