#include "hub/dispatch/quota.hpp"

#include <fmt/core.h>

namespace spoke::hub {

Result<Quota::Permit> Quota::take(const CredentialId& credential) {
  Permit& original = originals_[credential];
  if (!original) original = std::make_shared<bool>();
  if (original.use_count() <= most_) return original;
  return fail(Errc::rate_limited, fmt::format("over the limit of {} {} at once", most_, things_),
              hint_);
}

}  // namespace spoke::hub
