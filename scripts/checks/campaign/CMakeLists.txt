# The campaign compiles this for itself. As a target, it gets the warnings and the lint.
add_library(spoke_campaign_preload OBJECT preload.cpp)

set(web ${PROJECT_SOURCE_DIR}/hub/web)
set(built ${web}/dist/campaign/test)
add_test(NAME Campaign.Compiles COMMAND npm --prefix ${web} run campaign)
add_test(NAME Campaign.Timeouts COMMAND node --expose-gc ${built}/api.test.js)
add_test(NAME Campaign.Checker COMMAND node --max-old-space-size=48 ${built}/checker.test.js)
add_test(NAME Campaign.Sabotage COMMAND node ${built}/sabotage.test.js)
set_tests_properties(Campaign.Compiles PROPERTIES FIXTURES_SETUP campaign LABELS core)
set_tests_properties(Campaign.Timeouts Campaign.Checker Campaign.Sabotage PROPERTIES
  FIXTURES_REQUIRED campaign ENVIRONMENT SPOKE_BIN=${SPOKE_OPTIMISED_BIN} TIMEOUT 600 LABELS core)
