#include "hub/store/store.hpp"

#include <bit>

#include "hub/store/rows/idempotency.hpp"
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

// How often a hub notes that it is up. Hubs that share a database judge by it whether they have all
// been away. A lone hub does it less often, to spare an idle disk.
constexpr Duration kSharedUptimePeriod = std::chrono::milliseconds(500);
constexpr Duration kLoneUptimePeriod = std::chrono::seconds(5);

// Every write waits while SQLite's log is emptied, and that waits for the reads in progress.
constexpr Duration kClearingPeriod = std::chrono::seconds(1);
constexpr Duration kClearingPatience = std::chrono::milliseconds(5);
constexpr Duration kFullDiskPatience = std::chrono::seconds(2);

// With this much freed inside the file, ordinary writes are tried on a full disk.
constexpr std::int64_t kLeastFreeBytes = 64 * kKiB;

Error disk_full() {
  return {.code = Errc::unavailable,
          .message = "the hub's disk is full",
          .hint = "free some of it, or have an admin delete messages with files, or a channel",
          .retry_after_ms = 2000};
}

}  // namespace

Store::Store(const Location& location, const Limits& limits, Hooks hooks)
    : limits_(limits),
      hooks_(std::move(hooks)),
      uptime_(location.is_shared() ? kSharedUptimePeriod : kLoneUptimePeriod) {
  // SQLite needs room even to open its file.
  std::optional<Reserve::Loan> loan;
  if (!location.is_shared() && reserve_.emplace(location.directory).disk_is_full())
    loan.emplace(*reserve_);
  while (connections_.size() < kReaders + 1) connections_.push_back(connect(location));
  loan.reset();
  if (location.is_shared()) {
    doorbell_ =
        std::make_unique<sql::Doorbell>(location.postgres, [this] { hooks_.post(hooks_.rung); });
  } else {
    connections_.front()->run("PRAGMA cache_size = -8000");  // For the pages that a batch changes.
  }
  for (const auto& db : connections_) {
    const auto serve = threads_.empty() ? &Store::serve_writes : &Store::serve_reads;
    threads_.emplace_back(serve, this, std::ref(*db));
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

void Store::enqueue(Queue& queue, Job job) {
  ++unfinished_;
  {
    const std::scoped_lock lock(mutex_);
    queue.jobs.push_back(std::move(job));
  }
  queue.filled.notify_one();
}

// Empty once the store is stopping and has nothing left to do.
Store::Jobs Store::take(Queue& queue, std::size_t most) {
  std::unique_lock lock(mutex_);
  queue.filled.wait(lock, [&] { return stopping_ || !queue.jobs.empty(); });
  Jobs jobs;
  for (; !queue.jobs.empty() && jobs.size() < most; queue.jobs.pop_front()) {
    if (!jobs.empty() && (jobs.front().options.alone || queue.jobs.front().options.alone)) break;
    jobs.push_back(std::move(queue.jobs.front()));
  }
  return jobs;
}

void Store::put_back(Jobs& jobs, std::size_t kept) {
  const std::scoped_lock lock(mutex_);
  for (; jobs.size() > kept; jobs.pop_back()) writes_.jobs.push_front(std::move(jobs.back()));
}

void Store::serve_reads(sql::Database& db) {
  for (Jobs jobs; !(jobs = take(reads_, 1)).empty();) {
    attempt(jobs, [&] {
      Batch batch(db, limits_, Batch::Mode::read);
      clock_lead_ = db.driver().clock_lead();
      Tx tx(batch);
      jobs.front().work(tx);
    });
  }
}

void Store::serve_writes(sql::Database& db) {
  for (Jobs jobs; !(jobs = take(writes_, kLargestBatch)).empty();) {
    attempt(jobs, [&] {
      try {
        write_batch(db, jobs);
      } catch (const sql::DiskFull&) {
        set_health(Health::full);
        throw;
      } catch (const sql::DatabaseError&) {
        set_health(Health::failing);
        throw;
      }
    });
    clear_erased_text(db);
  }
}

// Does the work, then hands the jobs back to the caller's thread, where what they hold belongs.
// A failure's cause goes to the log, not to a caller who could be anyone.
void Store::attempt(Jobs& jobs, const std::function<void()>& work) {
  std::optional<Error> failure;
  try {
    work();
    if (away_.exchange(false)) log::info("the database is back");
  } catch (const sql::DiskFull&) {
    failure = disk_full();
  } catch (const sql::DatabaseAway& cause) {
    if (!away_.exchange(true)) log::warn("the database is away: {}", cause.what());
    failure = {Errc::unavailable, "the hub cannot reach its database",
               "try again; a write may have been stored, so keep its `idempotencyKey`"};
  } catch (const std::exception& cause) {
    log::error("store: {}", cause.what());
    failure = {Errc::unavailable, "the hub's store failed",
               "try again; if it lasts, the hub's log names the cause"};
  }
  hooks_.post([this, failure, jobs = std::move(jobs)] {
    for (const Job& job : jobs) {
      --unfinished_;
      job.done(failure);
      if (failure) continue;
      for (const auto& event : job.events) hooks_.publish(event);
    }
  });
}

// As the disk runs low, jobs go one at a time, and essential ones borrow the reserve's room for
// their commit. Once it is full all do, and only an essential one may make the file larger.
void Store::write_batch(sql::Database& db, Jobs& jobs) {
  const bool is_full = reserve_ && reserve_->disk_is_full();
  const bool is_low = reserve_ && reserve_->disk_is_low();
  const bool essential = jobs.front().options.essential;
  const bool borrows = is_full || health_ == Health::full || (is_low && essential);
  if (borrows || is_low) {
    put_back(jobs, 1);
    const bool may_grow = essential || !is_full;
    if (!may_grow && sql::free_bytes(db) < kLeastFreeBytes) throw sql::DiskFull("no page is free");
    sql::allow_growth(db, may_grow);
  }

  Uptime uptime = uptime_;
  Batch batch(db, limits_, Batch::Mode::write, workspaces_to_lock(jobs));
  clock_lead_ = db.driver().clock_lead();
  const bool wrote = run_jobs(batch, jobs, uptime);
  std::optional<Reserve::Loan> loan;
  if (reserve_ && borrows && wrote) loan.emplace(*reserve_, essential);
  batch.commit();
  uptime_ = uptime;
  if (loan) sql::empty_log(db, kFullDiskPatience);
  loan.reset();

  // A batch that writes nothing says nothing of the disk.
  if (is_full || wrote) set_health(is_full ? Health::full : Health::ok);
  if (reserve_ && wrote && !is_full) reserve_->top_up();
}

sql::Parts Store::workspaces_to_lock(const Jobs& jobs) const {
  sql::Parts workspaces;
  for (const Job& job : jobs) workspaces.insert(job.options.workspace);
  // An absence postpones the deadlines of every workspace.
  if (workspaces.contains(0) || uptime_.has_paused(now())) workspaces.clear();
  return workspaces;
}

// Says whether anything was written.
bool Store::run_jobs(Batch& batch, Jobs& jobs, Uptime& uptime) {
  std::vector<std::string> keys;
  for (const Job& job : jobs) {
    if (job.options.key) keys.push_back(*job.options.key);
  }
  find_unused_keys(batch, keys);

  const Deadline deadline(kLongestBatch);
  bool wrote = false;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    // Queued statements take their time unseen, so it waits for them, ever less often.
    if (std::has_single_bit(i)) batch.db.driver().flush();
    Tx tx(batch);
    if (i > 0 && deadline.has_passed()) {
      put_back(jobs, i);
      break;
    }
    Job& job = jobs[i];
    if (!job.options.essential) uptime.note(tx);
    wrote = std::exchange(tx.has_written, false) || wrote;
    tx.workspace = job.options.workspace;
    if (!job.work(tx) && tx.has_written) throw std::logic_error("a request wrote, then refused");
    job.events = std::move(tx.events);
    wrote = wrote || tx.has_written;
    log_holds_erased_text_ = log_holds_erased_text_ || tx.erased;
  }
  if (doorbell_ && !batch.last_seqs.empty()) doorbell_->ring(batch.db.driver());
  return wrote;
}

void Store::set_health(Health health) {
  if (health_.exchange(health) != health && health == Health::full) log::warn("the disk is full");
}

// A long log goes in steps, between batches. A sweep comes by every second, so an attempt that
// fails is soon made again.
void Store::clear_erased_text(sql::Database& db) {
  if (!reserve_ || !log_holds_erased_text_ || !next_clearing_.has_passed()) return;
  next_clearing_ = Deadline(kClearingPeriod);
  const auto is_idle = [this] {
    const std::scoped_lock lock(mutex_);
    return writes_.jobs.empty();
  };
  try {
    std::optional<Reserve::Loan> loan;
    if (health_ == Health::full) loan.emplace(*reserve_);
    auto left = sql::shorten_log(db, kClearingPatience);
    while (left > 0 && is_idle()) left = sql::shorten_log(db, kClearingPatience);
    if (left > 0) next_clearing_ = {};
    log_holds_erased_text_ = left != 0;
  } catch (const sql::DiskFull&) {
    set_health(Health::full);
  } catch (const sql::DatabaseError& cause) {
    log::warn("deleted text is still in the database's log: {}", cause.what());
  }
}

}  // namespace spoke::hub
