#include "hub/store/absences.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "hub/store/rows/workspaces.hpp"

namespace spoke::hub {
namespace {

// A hub that is serving sweeps every second.
constexpr Duration kLongestPause = std::chrono::seconds(2);

// Clients pause between attempts to connect: for about as long as they have been failing, up to
// this. An absence lasts until they have had the time to come back.
constexpr Duration kLongestBackoff = std::chrono::seconds(15);

// A clock that goes back by less only makes things that much later.
constexpr Duration kLeastSetBack = std::chrono::seconds(30);

constexpr std::int64_t kMostKept = 1000;

// Each holds something back for as long as it is in the future.
constexpr std::array<std::pair<const char*, const char*>, 5> kWaits{{
    {"nodes", "last_seen_at"},
    {"tasks", "ready_at"},
    {"notices", "due_at"},
    {"notification_targets", "notified_at"},
    {"webhooks", "due_at"},
}};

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

// It can be in the future. Deadlines have been postponed for the time up to it.
TimePoint end_of_absences(ReadTx& tx) {
  return tx.get<TimePoint>("SELECT COALESCE(MAX(ended), 0) FROM absences");
}

void insert_absence(Tx& tx, const Absence& absence) {
  tx.run("INSERT INTO absences (began, ended) VALUES ($1, $2)", absence.began, absence.ended);
}

void record_absence(Tx& tx, TimePoint since) {
  const Absence absence{std::max(since, end_of_absences(tx)),
                        tx.now + std::min(tx.now - since, kLongestBackoff)};
  if (absence.ended <= absence.began) return;
  insert_absence(tx, absence);
  tx.run(
      "DELETE FROM absences WHERE began <= "
      "(SELECT began FROM absences ORDER BY began DESC LIMIT 1 OFFSET $1)",
      kMostKept);
  postpone_deadlines(tx, absence.ended - absence.began);
}

// The clock showed `before`, and has been set back. Waits go on as if it had not.
void follow_clock_back(Tx& tx, TimePoint before) {
  if (!replace_time(tx, HubFact::served_until, before, tx.now)) return;  // Another hub has done it.
  const Duration by = before - tx.now;
  postpone_deadlines(tx, -by);
  for (const auto& [table, time] : kWaits) {
    tx.run(fmt::format("UPDATE {0} SET {1} = {1} - $2 WHERE {1} > $1", table, time), tx.now,
           by.count());
  }
  const TimePoint end = end_of_absences(tx) - by;
  tx.run("DELETE FROM absences WHERE began >= $1", tx.now);
  tx.run("UPDATE absences SET ended = $1 WHERE ended > $1", tx.now);
  // Or the next absence would postpone the deadlines for that time again.
  if (end > tx.now) insert_absence(tx, {tx.now, end});
}

}  // namespace

bool Uptime::has_paused(TimePoint now) const {
  return std::chrono::abs(now - seen_) > kLongestPause;
}

void Uptime::note(Tx& tx) {
  const bool paused = has_paused(tx.now);
  const TimePoint seen = std::exchange(seen_, tx.now);
  if (paused) {
    // Another hub may have served meanwhile.
    const TimePoint stored = load_time(tx, HubFact::served_until).value_or(tx.now);
    const TimePoint since = std::max(seen, stored);
    if (tx.now - since > kLongestPause) record_absence(tx, since);
    if (stored - tx.now > kLeastSetBack) follow_clock_back(tx, stored);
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
