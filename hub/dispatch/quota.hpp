#pragma once

#include <map>
#include <memory>
#include <string>

#include "hub/store/rows/credentials.hpp"

namespace spoke::hub {

// How many of something each credential may have at once.
class Quota {
 public:
  // Holds one slot until destroyed, and a copy holds another. Safe to destroy after the Quota.
  using Permit = std::shared_ptr<void>;

  Quota(std::int64_t most, std::string things, std::string hint)
      : most_(most), things_(std::move(things)), hint_(std::move(hint)) {}

  Result<Permit> take(const CredentialId& credential);

 private:
  std::int64_t most_;
  std::string things_;
  std::string hint_;
  std::map<CredentialId, Permit> originals_;
};

}  // namespace spoke::hub
