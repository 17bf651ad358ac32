#pragma once

#include "hub/store/tx.hpp"

// While no hub was taking writes (stopped, asleep, cut off from its database or out of room),
// nobody could meet a deadline. So that time counts against nobody. A clock that jumps ahead looks
// the same, and one that is set back is followed.
namespace spoke::hub {

// One hub's record of when it last wrote. Keep a changed copy only once its work is committed.
class Uptime {
 public:
  // An absence that ends in a crash is taken to be up to `save_period` longer than it was.
  explicit Uptime(Duration save_period) : save_period_(save_period) {}

  // This hub has not written for a while, so the next `note` may find an absence.
  bool has_paused(TimePoint now) const;

  // Call before any work that sets or checks a deadline. After an absence, it records that and
  // postpones the deadlines that are stored as times.
  void note(Tx& tx);

 private:
  Duration save_period_;
  TimePoint seen_;
  TimePoint saved_;
};

struct Absence {
  TimePoint began;
  TimePoint ended;
};
BOOST_DESCRIBE_STRUCT(Absence, (), (began, ended))

// For limits that are stored as the time at which something began.
class ServedTime {
 public:
  explicit ServedTime(ReadTx& tx);

  // The time since which hubs have served for this long.
  TimePoint ago(Duration duration) const;

 private:
  TimePoint now_;
  std::vector<Absence> absences_;  // The latest first.
};

}  // namespace spoke::hub
