spoke_library(http USES spoke_dispatch spoke_web spoke_websocket)

foreach(name install.sh install.ps1)
  file(READ ${name} script)
  file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"script(@script@)script\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name})
endforeach()
target_include_directories(spoke_http PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# As install.sh names it.
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE darwin macos platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})
string(REPLACE amd64 x86_64 platform ${platform})
target_compile_definitions(spoke_http
  PRIVATE SPOKE_PLATFORM="${platform}" SPOKE_PROGRAM="spoke${CMAKE_EXECUTABLE_SUFFIX}")

spoke_test(installer SOURCES installer_test.cpp RUNS spoke spoke-hub)
if(SPOKE_TESTS)
  add_test(NAME InstallerUnderPowerShell COMMAND installer_test --gtest_filter=EitherScript.*)
  set_tests_properties(InstallerUnderPowerShell PROPERTIES
    ENVIRONMENT SPOKE_SCRIPT=install.ps1 TIMEOUT 300 LABELS deploy)
endif()
spoke_test(resources SOURCES event_streams_test.cpp resources_test.cpp transfers_test.cpp
  USES spoke_sql RUNS spoke spoke-hub ON_POSTGRES *)
