spoke_library(link SOURCES hub_address.cpp hub_client.cpp link.cpp outbox.cpp
  USES spoke_fetch spoke_state)
