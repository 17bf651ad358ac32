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
           COMMAND ${PROJECT_SOURCE_DIR}/scripts/generate.sh --check $<TARGET_FILE:spoke-hub>)
  set(tests WebClient GeneratedFiles.AreUpToDate)
  file(GLOB specs CONFIGURE_DEPENDS app/test/*.spec.ts)
  foreach(spec IN LISTS specs)
    cmake_path(GET spec STEM name)
    add_test(NAME WebApp.${name}
             COMMAND npm test --workspace app -- /${name}.spec.ts
                     --output ${CMAKE_CURRENT_BINARY_DIR}/test-results/${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    list(APPEND tests WebApp.${name})
  endforeach()
  set_tests_properties(${tests} PROPERTIES
    ENVIRONMENT SPOKE_BIN=${SPOKE_OPTIMISED_BIN} TIMEOUT 600 LABELS core)
endif()
