add_subdirectory(base)
add_subdirectory(api)

spoke_library(crypto SOURCES crypto/base64.cpp crypto/content.cpp crypto/key.cpp crypto/secret.cpp
  crypto/beacon.cpp crypto/signature.cpp crypto/standard_webhooks.cpp
  USES spoke_api OpenSSL::Crypto)
spoke_fuzzer(crypto/signature USES spoke_crypto)

spoke_library(os SOURCES os/files.cpp os/files_posix.cpp os/log.cpp os/system_posix.cpp
  os/terminal.cpp os/token_file.cpp os/untrusted_paths_posix.cpp os/descriptors_posix.cpp os/descriptors_windows.cpp
  os/platform_posix.cpp os/system_linux.cpp os/system_macos.cpp
  os/files_windows.cpp os/platform_windows.cpp os/system_windows.cpp
  os/untrusted_paths_windows.cpp os/win32_windows.cpp
  USES spoke_api spdlog::spdlog)
target_compile_definitions(spoke_os PRIVATE SPOKE_VERSION="${PROJECT_VERSION}")

spoke_library(sql SOURCES sql/database.cpp sql/sqlite.cpp sql/sqlite_vfs.cpp
  USES spoke_api SQLite3::SQLite3)

if(WIN32)
  spoke_library(postgres SOURCES sql/postgres_windows.cpp USES spoke_sql Threads::Threads)
else()
  spoke_library(postgres SOURCES sql/postgres.cpp sql/postgres_session.cpp
    USES spoke_os spoke_sql OpenSSL::Crypto Threads::Threads)
  target_link_libraries(spoke_postgres PRIVATE PostgreSQL::PostgreSQL)
endif()

spoke_library(config
  SOURCES config/command.cpp config/completion.cpp config/nearest.cpp config/settings.cpp
  USES spoke_os CLI11::CLI11 yaml-cpp)

spoke_library(net
  SOURCES net/address.cpp net/asio.cpp net/dial.cpp net/event_loop.cpp net/http.cpp
          net/http_server.cpp net/body_writer.cpp net/idle_connections.cpp net/proxy.cpp net/ntfy.cpp
          net/stream.cpp net/http_client.cpp net/pinned_certificate.cpp net/race.cpp
          net/tls.cpp net/tls_session.cpp net/websocket.cpp
          net/authorities_posix.cpp net/authorities_windows.cpp net/curl_pins.cpp
  USES spoke_crypto spoke_os Boost::url OpenSSL::SSL Threads::Threads)
target_compile_definitions(spoke_net PUBLIC BOOST_ASIO_SEPARATE_COMPILATION)
set_source_files_properties(net/asio.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

spoke_library(fetch SOURCES net/fetch.cpp USES spoke_net CURL::libcurl)

if(SPOKE_TESTS OR SPOKE_BENCH)
  add_subdirectory(testing)
endif()

spoke_test(shared
  SOURCES config/command_test.cpp config/settings_test.cpp crypto/key_test.cpp
          net/address_test.cpp net/event_loop_test.cpp net/http_server_test.cpp
          net/test_network.cpp net/tls_test.cpp net/websocket_test.cpp os/files_test.cpp
          base/codec_test.cpp api/invite_link_test.cpp base/text_test.cpp
          base/time_test.cpp sql/database_test.cpp sql/postgres_test.cpp
  USES spoke_config spoke_sql)
