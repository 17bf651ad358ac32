#include "hub/domain/rate_limit.hpp"

#include <algorithm>

namespace spoke::hub {

std::optional<Duration> TokenBucket::take(const RateLimit& limit, TimePoint now) {
  using Seconds = std::chrono::duration<double>;
  constexpr std::int64_t kBurstSeconds = 10;
  if (limit.per_second == 0) return std::nullopt;
  const auto rate = static_cast<double>(limit.per_second);
  const auto burst =
      static_cast<double>(limit.burst > 0 ? limit.burst : limit.per_second * kBurstSeconds);
  const Seconds passed = std::max(now - at_, Duration::zero());
  used_ = std::max(0.0, used_ - (passed.count() * rate));
  at_ = now;
  if (used_ + 1 > burst) return std::chrono::ceil<Duration>(Seconds((used_ + 1 - burst) / rate));
  ++used_;
  return std::nullopt;
}

}  // namespace spoke::hub
