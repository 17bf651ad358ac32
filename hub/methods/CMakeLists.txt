spoke_library(methods USES spoke_dispatch)

spoke_test(apps SOURCES apps_test.cpp chat_test.cpp tasks_test.cpp RUNS spoke-hub ON_POSTGRES *)
set_property(SOURCE apps_test.cpp
  PROPERTY COMPILE_DEFINITIONS SPOKE_API_PAGE="${PROJECT_SOURCE_DIR}/docs/api.md")
