#pragma once

#include <string>

#include "hub/domain/limits.hpp"
#include "hub/store/schema.hpp"
#include "shared/config/settings.hpp"
#include "shared/net/idle_connections.hpp"
#include "shared/os/system.hpp"

namespace spoke::hub {

struct Config {
  std::string data = (user_data_directory() / "spoke-hub").string();
  sql::PostgresAddress database;
  Duration poll_interval = std::chrono::seconds(1);
  std::string listen = "0.0.0.0:7443";
  std::string http_listen = "127.0.0.1:7480";
  std::string public_url;
  std::string beacon = "none";
  std::string ntfy;
  std::string tls_cert;
  std::string tls_key;
  std::string programs;
  Limits limits;
  net::IdleLimits idle;
  std::string log_format = "text";
  Duration drain_period{};
};

inline Location location_of(const Config& config) {
  return {config.data, config.database};
}

void declare_settings(Settings& settings, Config& config);

// Loads the settings declared for `config`, and checks all that needs no store or port.
Result<> load_config(Settings& settings, const Config& config);

}  // namespace spoke::hub
