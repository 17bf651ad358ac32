spoke_library(process SOURCES keeper_linux.cpp keeper_posix.cpp process.cpp process_posix.cpp
  USES spoke_net)
spoke_test(process SOURCES process_test.cpp USES spoke_process)
