#pragma once

#include <functional>
#include <list>
#include <map>

#include "hub/store/rows/credentials.hpp"

namespace spoke::hub {

// The store serves reads in the order given, so one credential's thousand would come before
// another's one. Here each has a few turns at a time, and the rest of its work waits for those.
class Turns {
 public:
  // Starts the work now or later. Whatever it starts has to `end` the turn.
  void take(const CredentialId& credential, std::function<void()> work);
  void end(const CredentialId& credential);

  std::int64_t waiting(const CredentialId& credential) const;

 private:
  struct Line {
    int turns = 0;
    std::list<std::function<void()>> waiting;
  };

  std::map<CredentialId, Line> lines_;  // Only of those that have a turn.
};

}  // namespace spoke::hub
