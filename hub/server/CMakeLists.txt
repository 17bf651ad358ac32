spoke_library(server
  SOURCES addresses.cpp config.cpp connection.cpp connections.cpp dispatcher.cpp offline_invite.cpp
          page.cpp routes.cpp serve.cpp subscription.cpp sweeper.cpp
  USES spoke_config spoke_methods)
target_sources(spoke_server PRIVATE crabwalk.cpp gateway.cpp)

spoke_test(gateway SOURCES gateway_test.cpp RUNS spoke spoke-hub)
