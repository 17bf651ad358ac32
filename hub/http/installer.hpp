#pragma once

#include "hub/dispatch/services.hpp"
#include "hub/http/programs.hpp"
#include "shared/net/http_server.hpp"

namespace spoke::hub {

// The open routes by which a machine gets `spoke`: /install.sh, /install.ps1 and /install/FILE.
class Installer {
 public:
  Installer(Dispatcher& dispatcher, const Path& programs);

  // For a GET or HEAD. False if the request is not for it.
  bool handle(const net::Exchange& exchange);

 private:
  void send_script(const net::Exchange& exchange, std::string_view script);
  void send_program(const net::Exchange& exchange, const std::string& file);

  Dispatcher& dispatcher_;
  std::shared_ptr<Programs> programs_;  // A store thread may still hold it.
  Quota downloads_;
};

}  // namespace spoke::hub
