#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

#include "hub/store/absences.hpp"
#include "hub/store/reserve.hpp"
#include "hub/store/schema.hpp"
#include "hub/store/tx.hpp"
#include "shared/base/deadline.hpp"

namespace spoke::hub {

struct WriteOptions {
  WorkspaceId workspace = 0;  // The only one that it writes to; 0 for the whole hub.
  // It is needed to get in or to make room, so it is done even when the disk is full. It must
  // neither set nor check a deadline that an absence of the hub postpones.
  bool essential = false;
  bool alone = false;  // It is a slice of background work, and shares its commit with nobody.
  std::optional<std::string> key;  // Its idempotency key.
};

// Runs work on the database's own threads, and hands the results back to the caller's.
//
// Four threads read. One writes, in the order given: it commits whatever has queued with one sync,
// and only then does anyone hear of it. Each piece of work runs once. If one throws, nothing of its
// batch is stored, and all of the batch's callers are told to try again.
class Store {
 public:
  template <class T>
  using Done = std::function<void(Result<T>)>;

  struct Hooks {
    std::function<void(std::function<void()>)> post;  // Called from any thread.
    std::function<void(const SharedEvent&)> publish;  // After its work's `done`, in order of seq.
    std::function<void()> rung;                       // Another hub has committed events.
  };

  // The database must have the current schema.
  Store(const Location& location, const Limits& limits, Hooks hooks);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  template <class T>
  void read(std::function<Result<T>(ReadTx&)> work, Done<T> done) {
    enqueue(reads_, make_job<T>({}, std::move(work), std::move(done)));
  }

  template <class T>
  void write(WriteOptions options, std::function<Result<T>(Tx&)> work, Done<T> done) {
    enqueue(writes_, make_job<T>(std::move(options), std::move(work), std::move(done)));
  }

  // Every `done` has been called.
  bool idle() const { return unfinished_ == 0; }

  // By the database's clock, like `Batch::now`.
  TimePoint now() const { return current_time() + clock_lead_.load(); }

  // Why writes are failing, if they are.
  std::optional<Error> problem() const;

 private:
  enum class Health { ok, full, failing };

  struct Job {
    WriteOptions options;
    std::function<bool(Tx&)> work;  // False if it refused.
    std::function<void(const std::optional<Error>&)> done;
    std::vector<SharedEvent> events;
  };
  using Jobs = std::vector<Job>;

  struct Queue {
    std::deque<Job> jobs;
    std::condition_variable filled;
  };

  template <class T, class Work>
  static Job make_job(WriteOptions options, Work work, Done<T> done) {
    const auto result = std::make_shared<Result<T>>(fail(Error{}));
    return {std::move(options),
            [result, work = std::move(work)](Tx& tx) { return (*result = work(tx)).has_value(); },
            [result, done = std::move(done)](const std::optional<Error>& failure) {
              done(failure ? fail(*failure) : std::move(*result));
            }};
  }

  void enqueue(Queue& queue, Job job);
  Jobs take(Queue& queue, std::size_t most);
  void put_back(Jobs& jobs, std::size_t kept);
  void serve_reads(sql::Database& db);
  void serve_writes(sql::Database& db);
  void attempt(Jobs& jobs, const std::function<void()>& work);
  void write_batch(sql::Database& db, Jobs& jobs);
  sql::Parts workspaces_to_lock(const Jobs& jobs) const;
  bool run_jobs(Batch& batch, Jobs& jobs, Uptime& uptime);
  void set_health(Health health);
  void clear_erased_text(sql::Database& db);

  const Limits& limits_;
  Hooks hooks_;
  std::vector<std::unique_ptr<sql::Database>> connections_;
  std::mutex mutex_;
  Queue reads_;
  Queue writes_;
  bool stopping_ = false;
  std::size_t unfinished_ = 0;
  std::atomic<Duration> clock_lead_;
  std::atomic<bool> away_ = false;
  std::atomic<Health> health_ = Health::ok;
  std::unique_ptr<sql::Doorbell> doorbell_;

  // The writer's own.
  Uptime uptime_;
  std::optional<Reserve> reserve_;  // On SQLite.
  bool log_holds_erased_text_ = true;
  Deadline next_clearing_;

  std::vector<std::thread> threads_;
};

}  // namespace spoke::hub
