find_package(tomlplusplus CONFIG REQUIRED)

spoke_library(setup USES spoke_daemon tomlplusplus::tomlplusplus)
target_compile_definitions(spoke_setup PRIVATE
  SPOKE_SERVICE_MANAGER=$<IF:$<PLATFORM_ID:Windows>,task_scheduler,$<IF:$<PLATFORM_ID:Darwin>,launchd,systemd>>)

spoke_test(setup SOURCES service_test.cpp setup_test.cpp text_test.cpp USES spoke_setup
  RUNS spoke spoke-hub)
spoke_test(real_setup SOURCES real_setup_test.cpp USES spoke_real_agents RUNS spoke LABEL interop)
spoke_fuzzer(config_text SOURCES blocks.cpp json_text.cpp toml_text.cpp
  USES spoke_api tomlplusplus::tomlplusplus)
