add_compile_definitions(SPOKE_SOURCE="${PROJECT_SOURCE_DIR}")

spoke_test(deploy SOURCES script_test.cpp server_test.cpp USES spoke_stand_in RUNS spoke spoke-hub)
spoke_test(manual SOURCES ci_test.cpp manual_test.cpp USES spoke_stand_in RUNS spoke spoke-hub)
spoke_test(lending_story SOURCES lending_story_test.cpp USES spoke_real_agents
  RUNS spoke spoke-hub LABEL interop)
spoke_test(compose SOURCES compose_test.cpp USES spoke_stand_in RUNS spoke-hub LABEL deploy)

add_test(NAME ShareScriptUnderPowerShell COMMAND deploy_test --gtest_filter=*ShareScript.*)
set_tests_properties(ShareScriptUnderPowerShell PROPERTIES
  ENVIRONMENT SPOKE_SCRIPT=share.ps1 TIMEOUT 600 LABELS deploy)
