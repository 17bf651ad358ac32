#pragma once

#include <deque>

#include "scripts/checks/bench/server.hpp"
#include "shared/testing/test_hub.hpp"

namespace spoke::bench {

// Hubs as they are shipped, but for the rate limit. Clients are spread over them.
class Spoke final : public Server {
 public:
  // `flags` go to each hub. Senders and readers take turns at the workspaces.
  Spoke(std::size_t senders, std::size_t channels, std::size_t hubs = 1, testing::Words flags = {},
        std::size_t workspaces = 1);

  Door door(Part part, std::size_t index) override;
  testing::Child& process() override { return hub().process(); }

  // Returns once the search index lacks next to nothing.
  void catch_up() override;

  testing::TestHub& hub() { return hubs_.front(); }
  const testing::Api& admin() const { return admins_.front(); }

 private:
  std::deque<testing::TestHub> hubs_;
  std::vector<testing::Api> admins_;  // One for each workspace.
  net::Pins pins_;
  std::vector<std::string> tokens_;
};

std::string channel_name(std::size_t channel);

}  // namespace spoke::bench
