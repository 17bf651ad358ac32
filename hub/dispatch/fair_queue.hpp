#pragma once

#include <functional>
#include <list>
#include <map>
#include "shared/base/id.hpp"

namespace spoke::hub {

// Limits each credential's concurrent reads, so that one client cannot starve the rest.
class FairQueue {
 public:
  // Starts the work now, or when the credential has a free slot. Whatever the work starts has to
  // `release` the slot.
  void acquire(const CredentialId& credential, std::function<void()> work);
  void release(const CredentialId& credential);

  std::int64_t waiting(const CredentialId& credential) const;

 private:
  struct Line {
    int running = 0;
    std::list<std::function<void()>> waiting;
  };

  std::map<CredentialId, Line> lines_;  // Only of those with a read running.
};

}  // namespace spoke::hub
