#pragma once

#include <functional>
#include <set>

#include "node/link/hub_client.hpp"
#include "shared/api/records.hpp"

namespace spoke::node {

// Offers each of one run's pending corrections to its turn, once and in order. The hub makes the
// thread's next run of any that the turn does not deliver.
class Corrections {
 public:
  Corrections(HubClient& hub, const Run& run)
      : hub_(hub), run_(run.id), pending_(run.pending_corrections) {}

  // Call with each new state of the run.
  void on_changed(const Run& run);
  void on_attached();

  // Call once the turn has started.
  void offer_to(std::function<void(const Message&)> offer);

 private:
  void fetch_next();

  HubClient& hub_;
  RunId run_;
  std::vector<MessageId> pending_;
  std::set<MessageId> offered_;
  std::function<void(const Message&)> offer_;
  bool fetching_ = false;
  Lifetime connection_;  // Renewed on each attach, after which a fetch is made anew.
};

}  // namespace spoke::node
