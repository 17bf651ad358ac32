# It has no CMake package of its own, and Debian and vcpkg name it differently.
find_path(QRCODEGEN_INCLUDE qrcodegen.hpp PATH_SUFFIXES qrcodegen REQUIRED)
find_library(QRCODEGEN_LIBRARY NAMES qrcodegencpp nayuki-qr-code-generator REQUIRED)
add_library(qrcodegen INTERFACE IMPORTED)
target_include_directories(qrcodegen INTERFACE ${QRCODEGEN_INCLUDE})
target_link_libraries(qrcodegen INTERFACE ${QRCODEGEN_LIBRARY})

spoke_library(cli
  SOURCES access.cpp agents.cpp approvals.cpp artifacts.cpp ask.cpp browser_posix.cpp
          browser_windows.cpp changes.cpp channels.cpp checkouts.cpp
          context.cpp exposure.cpp forms.cpp instructions.cpp
          local_hub.cpp mcp.cpp membership.cpp message_changes.cpp messages.cpp node.cpp
          node_client.cpp open.cpp output.cpp runs.cpp service.cpp setup.cpp share.cpp sharing.cpp
          tasks.cpp up.cpp
  USES spoke_daemon spoke_service spoke_setup spoke_share qrcodegen)

spoke_test(cli SOURCES admin_test.cpp first_steps_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(node_client SOURCES node_client_test.cpp RUNS spoke spoke-hub)
spoke_test(disk SOURCES disk_test.cpp USES spoke_state RUNS spoke spoke-hub)
spoke_test(sharing SOURCES share_safety_test.cpp USES spoke_stand_in RUNS spoke spoke-hub)
spoke_test(work SOURCES tasks_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(attachments SOURCES artifacts_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(changes SOURCES changes_test.cpp USES spoke_lending_testing RUNS spoke spoke-hub
  ON_POSTGRES Changes.Ask*:Changes.Comes*)
