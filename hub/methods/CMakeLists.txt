spoke_library(methods USES spoke_dispatch)

spoke_test(apps SOURCES apps_test.cpp chat_test.cpp conversation_test.cpp tasks_test.cpp
  unread_test.cpp
  RUNS spoke-hub ON_POSTGRES *)
