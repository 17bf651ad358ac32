spoke_library(server
  SOURCES addresses.cpp config.cpp connection.cpp connections.cpp dispatcher.cpp offline_invite.cpp
          page.cpp routes.cpp serve.cpp subscription.cpp sweeper.cpp
  USES spoke_config spoke_methods)
