spoke_library(isolation
  SOURCES applied_log.cpp apply.cpp backup.cpp checkout.cpp git.cpp hosts.cpp instructions.cpp
          merge.cpp mirror.cpp outside.cpp patch.cpp paths.cpp prepare.cpp relays.cpp
          sandbox_linux.cpp sandbox_macos.cpp sandbox_windows.cpp secret_files.cpp shells.cpp
          stand_in.cpp temporary_index.cpp thread_files.cpp toolchains.cpp
  USES spoke_process)
spoke_fuzzer(hosts SOURCES hosts.cpp USES spoke_net)
spoke_fuzzer(patch SOURCES patch.cpp USES spoke_api)
