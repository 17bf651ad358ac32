#pragma once

#include "scripts/checks/bench/server.hpp"
#include "shared/testing/reserved_port.hpp"

namespace spoke::bench {

// nats-server with one stream on file storage, which drops repeats by their id. Each reader has a
// push consumer, kept in memory, that acknowledges nothing. An idler has a plain subscription.
class JetStream final : public Server {
 public:
  // Syncing before each acknowledgement takes nats-server 2.10.
  enum class Syncs { now_and_then, always };

  explicit JetStream(Syncs syncs = Syncs::now_and_then);

  Door door(Part part, std::size_t index) override;
  testing::Child& process() override { return *process_; }

 private:
  Door door_for(const std::string& inbox, std::string_view api = "", std::string_view request = "");

  testing::Scratch files_;
  testing::ReservedPort port_;
  std::string token_;
  net::Pins pins_;
  std::size_t doors_ = 0;
  std::unique_ptr<testing::Child> process_;
};

}  // namespace spoke::bench
