#pragma once

#include "node/process/background.hpp"
#include "node/state/memberships.hpp"
#include "shared/crypto/beacon.hpp"

namespace spoke::node {

// Looks for a hub that has moved, at its beacon. What it reads there is only a hint: an address is
// taken up once the hub has proved its identity there.
class HubFinder {
 public:
  // `on_moved` gets the membership with its new address, once that is saved.
  HubFinder(net::EventLoop& loop, sql::Database& db, const Membership& membership,
            std::function<void(const Membership&)> on_moved);

  // What the hub has last said of its beacon.
  void remember(const std::optional<Beacon>& beacon);

  // Call when the link goes down, and when it is up again or has ended for good.
  void begin_search();
  void end_search();

 private:
  std::optional<Beacon> stored() const;
  void tick();
  void listen(const Beacon& beacon);
  void on_entry(const BeaconEntry& entry);
  void try_addresses();
  void move_to(const std::string& url);

  net::EventLoop& loop_;
  sql::Database& db_;
  const Membership& membership_;
  std::function<void(const Membership&)> on_moved_;
  bool is_searching_ = false;
  bool is_dialling_ = false;
  std::optional<BeaconEntry> latest_;
  TimePoint name_resolves_at_;
  std::chrono::steady_clock::time_point next_listen_;
  net::Timer timer_;
  Lifetime search_;  // Renewed at the end of each.
  Background listening_;
};

}  // namespace spoke::node
