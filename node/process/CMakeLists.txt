spoke_library(process
  SOURCES background.cpp child.cpp command_line.cpp keeper_linux.cpp keeper_macos.cpp
          keeper_posix.cpp process.cpp process_posix.cpp process_windows.cpp programs_windows.cpp
  USES spoke_net)
spoke_test(process SOURCES command_line_test.cpp process_test.cpp USES spoke_process)
