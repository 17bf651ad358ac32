#pragma once

#include <cstdint>
#include <optional>

#include "shared/base/time.hpp"

namespace spoke::hub {

struct RateLimit {
  std::int64_t per_second = 200;  // 0 is no limit.
  std::int64_t burst = 0;         // 0 is ten seconds' worth.
};

class TokenBucket {
 public:
  // Takes one token, or says how long until there is one.
  std::optional<Duration> take(const RateLimit& limit, TimePoint now);

 private:
  double used_ = 0;
  TimePoint at_;
};

}  // namespace spoke::hub
