spoke_library(websocket USES spoke_methods)
