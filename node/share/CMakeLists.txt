spoke_library(share
  SOURCES launch.cpp log_reader.cpp metrics.cpp origin.cpp origin_socket_posix.cpp
          origin_socket_windows.cpp recovery.cpp trouble.cpp tunnel.cpp watch.cpp
  USES spoke_fetch spoke_process)

if(SPOKE_TESTS)
  add_subdirectory(stand_in)
endif()

spoke_test(share
  SOURCES log_reader_test.cpp recovery_test.cpp traffic_test.cpp tunnel_test.cpp
  USES spoke_share spoke_stand_in)
spoke_fuzzer(log_reader SOURCES log_reader.cpp USES spoke_net)
