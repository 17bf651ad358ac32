# It has no CMake package of its own, and Debian, Fedora and vcpkg name it differently.
find_path(QRCODEGEN_INCLUDE qrcodegen.hpp PATH_SUFFIXES qrcodegen qrcodegencpp REQUIRED)
find_library(QRCODEGEN_LIBRARY NAMES qrcodegencpp nayuki-qr-code-generator REQUIRED)
add_library(qrcodegen INTERFACE IMPORTED)
target_include_directories(qrcodegen INTERFACE ${QRCODEGEN_INCLUDE})
target_link_libraries(qrcodegen INTERFACE ${QRCODEGEN_LIBRARY})

spoke_library(share USES spoke_daemon qrcodegen)

if(SPOKE_TESTS)
  add_subdirectory(stand_in)
endif()

spoke_test(tunnel
  SOURCES log_reader_test.cpp recovery_test.cpp traffic_test.cpp tunnel_test.cpp
  USES spoke_share spoke_stand_in)
spoke_test(share SOURCES share_safety_test.cpp share_test.cpp USES spoke_stand_in
  RUNS spoke spoke-hub ON_POSTGRES ShareRunningHub.*)
spoke_test(beacon SOURCES beacon_test.cpp USES spoke_stand_in spoke_state RUNS spoke spoke-hub
  LABEL deploy)
spoke_fuzzer(log_reader SOURCES log_reader.cpp USES spoke_net)
