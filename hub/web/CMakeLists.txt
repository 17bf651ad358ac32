file(GLOB_RECURSE inputs CONFIGURE_DEPENDS app/public/* app/src/* client/src/*)
list(FILTER inputs EXCLUDE REGEX /api\\.ts$) # It holds only types, and comes from spoke-hub.
set(built ${CMAKE_CURRENT_BINARY_DIR}/app)

# Node.js is first needed when this runs, so `spoke` alone builds without it.
add_custom_command(
  OUTPUT assets.cpp
  COMMAND ${CMAKE_COMMAND} -P install.cmake
  COMMAND node node_modules/vite/bin/vite.js build app --outDir ${built} --logLevel warn
  COMMAND ${CMAKE_COMMAND} -DFROM=${built} -DTO=${CMAKE_CURRENT_BINARY_DIR}/assets.cpp
          -P embed.cmake
  DEPENDS ${inputs} app/index.html app/tsconfig.json app/vite.config.ts package-lock.json
          tsconfig.base.json embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Building the web app"
  VERBATIM)
add_library(spoke_web STATIC ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

if(SPOKE_TESTS)
  add_test(NAME WebClient COMMAND npm test --workspace client
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  add_test(NAME GeneratedFiles.AreUpToDate
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/generate.sh --check ${SPOKE_OPTIMISED_BIN})
  set(tests WebClient GeneratedFiles.AreUpToDate)
  macro(browser_test test spec)
    add_test(NAME ${test}
             COMMAND npm test --workspace app -- /${spec}.spec.ts
                     --output ${CMAKE_CURRENT_BINARY_DIR}/test-results/${test}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    list(APPEND tests ${test})
  endmacro()
  file(GLOB specs CONFIGURE_DEPENDS app/test/*.spec.ts)
  foreach(spec IN LISTS specs)
    cmake_path(GET spec STEM name)
    browser_test(WebApp.${name} ${name})
  endforeach()
  browser_test(postgres.WebApp.cards cards)
  browser_test(postgres.WebApp.reading reading)
  set_tests_properties(${tests} PROPERTIES
    ENVIRONMENT SPOKE_BIN=${SPOKE_OPTIMISED_BIN} TIMEOUT 600 LABELS core)
  set_property(TEST postgres.WebApp.cards postgres.WebApp.reading
    APPEND PROPERTY ENVIRONMENT SPOKE_TEST_STORE=postgres)
  set_tests_properties(WebApp.real-claude PROPERTIES LABELS interop)
endif()
