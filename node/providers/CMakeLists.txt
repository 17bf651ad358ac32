spoke_library(providers SOURCES command.cpp provider.cpp USES spoke_process)
