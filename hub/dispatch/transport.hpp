#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

inline constexpr std::uint16_t kCloseTryAgain = 1013;

// What is open at the moment that metrics are read.
struct Census {
  void add_reader(Seq lag) {
    if (lag > 0) ++readers_behind;
    greatest_lag = std::max(greatest_lag, lag);
  }

  std::int64_t nodes = 0;
  std::int64_t clients = 0;
  std::int64_t gateways = 0;
  std::int64_t streams = 0;
  std::int64_t readers_behind = 0;
  Seq greatest_lag = 0;
};

// The open connections of one kind that follow the log: WebSockets, event streams or an adapter's.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  // Every event of every workspace, in order.
  virtual void offer(const SharedEvent& event) = 0;
  virtual void count(Census& census) const = 0;

  // Those that open later are closed too.
  virtual void close_all() = 0;
  virtual bool empty() const = 0;
};

}  // namespace spoke::hub
