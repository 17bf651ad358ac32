#include "hub/store/absences.hpp"

#include <algorithm>
#include <utility>

#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

// A hub that is serving sweeps every second.
constexpr Duration kLongestPause = std::chrono::seconds(2);

// Clients pause between attempts to connect: for about as long as they have been failing, up to
// this. An absence lasts until they have had the time to come back.
constexpr Duration kLongestBackoff = std::chrono::seconds(15);

constexpr std::int64_t kMostKept = 1000;

void postpone_deadlines(Tx& tx, Duration by) {
  for (const std::string table : {"approvals", "questions"}) {
    tx.run("UPDATE " + table +
               " SET expires_at = expires_at + $1 "
               "WHERE workspace IN (SELECT id FROM workspaces) AND status = 'pending'",
           by.count());
  }
  tx.run(
      "UPDATE tasks SET lease_expires_at = lease_expires_at + $1 "
      "WHERE lease_expires_at IS NOT NULL",
      by.count());
  tx.run("UPDATE artifacts SET expires_at = expires_at + $1 WHERE expires_at IS NOT NULL",
         by.count());
}

void record_absence(Tx& tx, TimePoint since) {
  const auto counted = tx.get<TimePoint>("SELECT COALESCE(MAX(ended), 0) FROM absences");
  const Absence absence{std::max(since, counted),
                        tx.now + std::min(tx.now - since, kLongestBackoff)};
  if (absence.ended <= absence.began) return;
  tx.run("INSERT INTO absences (began, ended) VALUES ($1, $2)", absence.began, absence.ended);
  tx.run(
      "DELETE FROM absences WHERE began <= "
      "(SELECT began FROM absences ORDER BY began DESC LIMIT 1 OFFSET $1)",
      kMostKept);
  postpone_deadlines(tx, absence.ended - absence.began);
}

}  // namespace

bool Uptime::has_paused(TimePoint now) const {
  return now - seen_ > kLongestPause;
}

void Uptime::note(Tx& tx) {
  const bool paused = has_paused(tx.now);
  const TimePoint seen = std::exchange(seen_, tx.now);
  if (paused) {
    // Another hub may have served meanwhile.
    const auto stored = load_time(tx, HubFact::served_until);
    const TimePoint since = std::max(seen, stored.value_or(tx.now));
    if (tx.now - since > kLongestPause) record_absence(tx, since);
  } else if (std::chrono::abs(tx.now - saved_) < save_period_) {
    return;
  }
  saved_ = tx.now;
  save_time(tx, HubFact::served_until, tx.now);
}

ServedTime::ServedTime(ReadTx& tx)
    : now_(tx.now),
      absences_(tx.all<Absence>("SELECT began, ended FROM absences ORDER BY began DESC")) {}

TimePoint ServedTime::ago(Duration duration) const {
  TimePoint time = (absences_.empty() ? now_ : std::max(now_, absences_.front().ended)) - duration;
  for (const Absence& absence : absences_) {
    if (absence.ended <= time) break;
    time -= absence.ended - absence.began;
  }
  return time;
}

}  // namespace spoke::hub
