#include "hub/store/store.hpp"

#include <bit>

#include "hub/store/batch.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/api/limits.hpp"
#include "shared/os/log.hpp"
#include "shared/sql/sqlite.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kReaders = 4;

// A larger batch saves little, and leaves the writer idle while all its senders are being answered.
constexpr std::size_t kLargestBatch = 256;

// A batch holds the writers' lock, and its first request hears nothing until its last is done. So
// however slow the database or its link, a batch takes on no more work after this long.
constexpr Duration kLongestBatch = std::chrono::milliseconds(100);

constexpr std::size_t kCrowdedBatch = 64;
constexpr Duration kCrowdedFor = std::chrono::milliseconds(100);

// Other hubs judge by it whether they have all been away. A lone hub spares an idle disk.
constexpr Duration kSharedUptimePeriod = std::chrono::milliseconds(500);
constexpr Duration kLoneUptimePeriod = std::chrono::seconds(5);

// Every write waits while the log is emptied, and that waits for the reads in progress.
constexpr Duration kClearingPeriod = std::chrono::seconds(1);
constexpr Duration kClearingPatience = std::chrono::milliseconds(50);
constexpr Duration kFullDiskPatience = std::chrono::seconds(2);

// With this much freed inside the file, ordinary writes are tried on a full disk.
constexpr std::int64_t kLeastFreeBytes = 64 * kKiB;

Error disk_full() {
  return {.code = Errc::unavailable,
          .message = "the hub's disk is full",
          .hint = "free some of it, or have an admin delete messages with files, or a channel",
          .retry_after_ms = 2000};
}

// For a file that an earlier version wrote. If it is in use, the next start tries again.
void zero_old_pages(sql::Database& db) {
  Tx tx{.db = db, .now = current_time()};
  if (load_fact(tx, HubFact::holds_old_pages) && sql::zero_unused_space(db)) {
    erase_fact(tx, HubFact::holds_old_pages);
  }
}

// The cause goes to the log, not to a caller who could be anyone.
Error store_failure(const std::exception& cause) {
  log::error("store: {}", cause.what());
  return {.code = Errc::unavailable,
          .message = "the hub's store failed",
          .hint = "try again; if it lasts, the hub's log names the cause"};
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const Location& location, Hooks hooks) {
  Reserve reserve(location.directory);
  std::optional<Reserve::Loan> loan;
  if (!location.is_shared() && reserve.disk_is_full()) loan.emplace(reserve);
  std::vector<std::unique_ptr<sql::Database>> connections;
  while (connections.size() < kReaders + 1) {
    SPOKE_TRY(db, open_database(location));
    connections.push_back(std::move(db));
  }
  if (!location.is_shared()) {
    zero_old_pages(*connections.front());
    // Room for the pages that one batch changes.
    connections.front()->run("PRAGMA cache_size = -8000");
  }
  loan.reset();
  return std::make_unique<Store>(location, std::move(connections), std::move(hooks));
}

Store::Store(const Location& location, std::vector<std::unique_ptr<sql::Database>> connections,
             Hooks hooks)
    : connections_(std::move(connections)),
      hooks_(std::move(hooks)),
      uptime_(location.is_shared() ? kSharedUptimePeriod : kLoneUptimePeriod) {
  if (location.is_shared()) {
    doorbell_ =
        std::make_unique<sql::Doorbell>(location.postgres, [this] { hooks_.post(hooks_.rung); });
  } else {
    reserve_.emplace(location.directory).top_up();
  }
  for (const auto& db : connections_) {
    const Access access = threads_.empty() ? Access::write : Access::read;
    threads_.emplace_back([this, &db, access] { serve(*db, access); });
  }
}

Store::~Store() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  reads_.filled.notify_all();
  writes_.filled.notify_all();
  for (auto& thread : threads_) thread.join();
}

std::optional<Error> Store::problem() const {
  const Health health = health_;
  if (health == Health::ok) return std::nullopt;
  if (health == Health::full) return disk_full();
  return Error{.message = "the hub cannot store writes", .hint = "its log names the cause"};
}

void Store::enqueue(Job job) {
  Queue& queue = job.access == Access::read ? reads_ : writes_;
  ++unfinished_;
  {
    const std::scoped_lock lock(mutex_);
    queue.jobs.push_back(std::move(job));
  }
  queue.filled.notify_one();
}

std::vector<Store::Job> Store::take(Queue& queue, std::size_t most) {
  std::unique_lock lock(mutex_);
  queue.filled.wait(lock, [&] { return stopping_ || !queue.jobs.empty(); });
  std::vector<Job> batch;
  for (; !queue.jobs.empty() && batch.size() < most; queue.jobs.pop_front()) {
    batch.push_back(std::move(queue.jobs.front()));
  }
  return batch;
}

void Store::put_back(std::vector<Job>& batch, std::size_t kept) {
  const std::scoped_lock lock(mutex_);
  for (; batch.size() > kept; batch.pop_back()) writes_.jobs.push_front(std::move(batch.back()));
}

void Store::serve(sql::Database& db, Access access) {
  while (true) {
    auto batch = access == Access::write ? take(writes_, kLargestBatch) : take(reads_, 1);
    if (batch.empty()) return;
    try {
      access == Access::write ? write(db, batch) : read(db, batch.front());
      if (away_.exchange(false)) log::info("the database is back");
    } catch (const std::exception& cause) {
      const Error error = failure(cause);
      for (Job& job : batch) job.broken = error;
      if (access == Access::write) health_ = Health::failing;
    }
    // Jobs hold things that belong to the caller's thread, so they are destroyed there.
    hooks_.post([this, batch = std::move(batch)]() mutable { finish(batch); });
    if (access == Access::write) clear_erased_text(db);
  }
}

void Store::read(sql::Database& db, Job& job) {
  const sql::Transaction transaction(db, sql::Transaction::Mode::read);
  Tx tx{.db = db, .now = current_time()};
  job.work(tx);
}

void Store::write(sql::Database& db, std::vector<Job>& batch) {
  try {
    // Many batches write nothing, and so say nothing of the disk.
    if (!commit_batch(db, batch)) return;
    if (reserve_) reserve_->top_up();
    health_ = reserve_ && reserve_->disk_is_full() ? Health::full : Health::ok;
  } catch (const sql::DiskFull& cause) {
    if (health_.exchange(Health::full) != Health::full) log::warn("{}", cause.what());
    write_on_full_disk(db, batch);
  }
}

// One job at a time, so that the log never needs more room than the reserve.
void Store::write_on_full_disk(sql::Database& db, std::vector<Job>& batch) {
  for (Job& job : batch) {
    const bool essential = job.access == Access::essential_write;
    job.broken = disk_full();
    if (!reserve_ || (!essential && sql::free_bytes(db) < kLeastFreeBytes)) continue;
    sql::allow_growth(db, essential);
    // Most sweeps have nothing to write.
    if (!commit_alone(db, job)) commit_with_loan(db, job, *reserve_);
    sql::allow_growth(db, true);
  }
}

// False if the disk is full.
bool Store::commit_alone(sql::Database& db, Job& job) try {
  std::vector<Job> alone{{.access = job.access, .work = std::ref(job.work)}};
  commit_batch(db, alone, true);
  job.broken = std::move(alone.front().broken);
  job.events = std::move(alone.front().events);
  return true;
} catch (const sql::DiskFull&) {
  return false;
} catch (const sql::DatabaseError& cause) {
  log::error("store: {}", cause.what());
  return true;
}

void Store::commit_with_loan(sql::Database& db, Job& job, Reserve& reserve) try {
  const Reserve::Loan loan(reserve, job.access == Access::essential_write);
  sql::empty_log(db, kFullDiskPatience);
  if (commit_alone(db, job)) sql::empty_log(db, kFullDiskPatience);
} catch (const sql::DiskFull&) {  // NOLINT(bugprone-empty-catch): the job has its answer
} catch (const sql::DatabaseError& cause) {
  log::error("store: {}", cause.what());
}

// Says whether it saved the hub's uptime, which it does every few seconds.
bool Store::commit_batch(sql::Database& db, std::vector<Job>& batch, bool little_room) {
  std::optional<sql::Transaction> transaction(std::in_place, db, sql::Transaction::Mode::write);
  Commit commit{uptime_, little_room};
  if (!run_together(db, batch, commit)) {
    transaction.emplace(db, sql::Transaction::Mode::write);
    commit = {uptime_, little_room};
    run_apart(db, batch, commit);
  }
  const bool has_events = std::ranges::any_of(batch, [](auto& job) { return !job.events.empty(); });
  if (doorbell_ && has_events) doorbell_->ring(db.driver());
  transaction->commit();
  uptime_ = commit.uptime;
  log_holds_erased_text_ = log_holds_erased_text_ || commit.erased;
  return commit.saved_uptime;
}

// For each job, because the hub may be put to sleep in the middle of a batch.
void Store::Commit::before(const Job& job, Tx& tx) {
  tx.little_room = little_room;
  if (job.access == Access::write && uptime.note(tx)) saved_uptime = true;
}

// A sweep comes by every second, so an attempt that fails is soon made again.
void Store::clear_erased_text(sql::Database& db) {
  const auto now = std::chrono::steady_clock::now();
  if (!reserve_ || !log_holds_erased_text_ || now < next_clearing_) return;
  next_clearing_ = now + kClearingPeriod;
  try {
    std::optional<Reserve::Loan> loan;
    if (health_ == Health::full) loan.emplace(*reserve_);
    log_holds_erased_text_ = !sql::empty_log(db, kClearingPatience);
  } catch (const sql::DiskFull&) {
    health_ = Health::full;
  } catch (const sql::DatabaseError& cause) {
    log::warn("deleted text is still in the database's log: {}", cause.what());
  }
}

// A savepoint for each job would cost more than the job, and most refusals come before any write.
// False if something has to be undone after all.
bool Store::run_together(sql::Database& db, std::vector<Job>& batch, Commit& commit) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestBatch;
  Batch shared(db);
  try {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      // Queued statements take their time unseen, so it waits for them, ever less often.
      if (std::has_single_bit(i)) db.driver().flush();
      if (std::chrono::steady_clock::now() > deadline) put_back(batch, i + 1);
      Tx tx{.db = shared.db(), .now = current_time(), .batch = &shared};
      commit.before(batch[i], tx);
      const std::size_t writes_before = shared.writes();
      if (!batch[i].work(tx) && shared.writes() != writes_before) return false;
      batch[i].events = std::move(tx.events);
      commit.erased = commit.erased || tx.erased;
    }
    shared.settle();
    return true;
  } catch (const sql::DatabaseAway&) {
    throw;
  } catch (const sql::DiskFull&) {
    throw;
  } catch (const std::exception&) {
    return false;
  }
}

void Store::run_apart(sql::Database& db, std::vector<Job>& batch, Commit& commit) {
  const auto deadline = std::chrono::steady_clock::now() + kLongestBatch;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (std::chrono::steady_clock::now() > deadline) put_back(batch, i + 1);
    Job& job = batch[i];
    job.events.clear();
    Tx tx{.db = db, .now = current_time()};
    commit.before(job, tx);
    db.queue("SAVEPOINT job");
    try {
      if (job.work(tx)) {
        // It waits for the job's queued statements, so that a failure of one is this job's own.
        db.run("RELEASE job");
        job.events = std::move(tx.events);
        commit.erased = commit.erased || tx.erased;
        continue;
      }
      db.driver().flush();
    } catch (const sql::DatabaseAway&) {
      throw;
    } catch (const sql::DiskFull&) {
      throw;
    } catch (const std::exception& cause) {
      job.broken = store_failure(cause);
    }
    db.queue("ROLLBACK TO job");
    db.run("RELEASE job");
  }
}

// An outage is logged once, however many requests it fails.
Error Store::failure(const std::exception& cause) {
  if (dynamic_cast<const sql::DatabaseAway*>(&cause) == nullptr) return store_failure(cause);
  if (!away_.exchange(true)) log::warn("the database is away: {}", cause.what());
  return {.code = Errc::unavailable,
          .message = "the hub cannot reach its database",
          .hint = "try again; a write may have been stored, so keep its `idempotencyKey`"};
}

void Store::finish(std::vector<Job>& batch) {
  if (batch.size() >= kCrowdedBatch)
    crowded_until_ = std::chrono::steady_clock::now() + kCrowdedFor;
  for (const Job& job : batch) {
    --unfinished_;
    job.done(job.broken);
    if (job.broken) continue;
    for (const auto& event : job.events) hooks_.publish(event);
  }
}

}  // namespace spoke::hub
