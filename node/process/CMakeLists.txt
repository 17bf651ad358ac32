spoke_library(process SOURCES keeper_linux.cpp keeper_posix.cpp process.cpp process_posix.cpp
  USES spoke_net)
