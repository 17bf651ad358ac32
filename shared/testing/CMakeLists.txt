spoke_library(testing SOURCES child.cpp expect.cpp scratch.cpp USES spoke_fetch GTest::gmock)
target_compile_definitions(spoke_testing PRIVATE SPOKE_BIN="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

spoke_test(shared
  SOURCES ../config/command_test.cpp ../config/settings_test.cpp ../crypto/key_test.cpp
          ../net/address_test.cpp ../net/event_loop_test.cpp ../net/http_server_test.cpp
          ../net/test_network.cpp ../net/tls_test.cpp ../net/websocket_test.cpp ../os/files_test.cpp
          ../protocol/codec_test.cpp ../protocol/invite_link_test.cpp ../protocol/text_test.cpp
          ../protocol/time_test.cpp ../sql/database_test.cpp
  USES spoke_config spoke_sql)
