#pragma once

#include <map>

#include "hub/dispatch/services.hpp"
#include "shared/base/lifetime.hpp"

namespace spoke::hub {

// Keeps the hub's addresses at each workspace's beacon. It publishes when they change, and again
// before the ntfy server forgets them.
class BeaconPublisher {
 public:
  BeaconPublisher(const Services& services, const OwnAddresses& here);

  void stop();

 private:
  struct Wanted;

  struct Topic {
    std::vector<std::string> addresses;  // Those that it has, or is being sent.
    TimePoint due_at;
    Duration retry_pause{};
  };

  void look();
  void publish(const Wanted& wanted, const Beacon& beacon);
  void on_failed(const std::string& url, const Error& error);

  Services services_;
  const OwnAddresses& here_;
  std::map<std::string, Topic> topics_;  // By URL.
  net::Timer timer_;
  Lifetime lifetime_;
};

}  // namespace spoke::hub
