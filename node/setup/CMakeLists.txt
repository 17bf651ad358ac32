find_package(tomlplusplus CONFIG REQUIRED)

spoke_library(setup
  SOURCES blocks.cpp clients.cpp doctor.cpp json_text.cpp lasting_path.cpp pieces.cpp setup.cpp
          toml_text.cpp
  USES spoke_daemon tomlplusplus::tomlplusplus)

spoke_test(setup SOURCES setup_test.cpp text_test.cpp USES spoke_setup RUNS spoke spoke-hub)
spoke_test(real_setup SOURCES real_setup_test.cpp USES spoke_real_agents RUNS spoke LABEL interop)
spoke_fuzzer(config_text SOURCES blocks.cpp json_text.cpp toml_text.cpp
  USES spoke_api tomlplusplus::tomlplusplus)
