file(GLOB sources CONFIGURE_DEPENDS *.cpp rows/*.cpp)
list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
spoke_library(store SOURCES ${sources}
  USES spoke_crypto spoke_domain spoke_os spoke_postgres Threads::Threads)
