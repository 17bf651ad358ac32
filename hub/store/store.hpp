#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "hub/store/absences.hpp"
#include "hub/store/reserve.hpp"
#include "hub/store/schema.hpp"
#include "hub/store/tx.hpp"

namespace spoke::hub {

// Runs work on the database's own threads, and hands the results back to the caller's.
//
// Writes run in the order given. Whatever has queued is committed together, with one sync; only
// then does anyone hear of it. Work that fails is undone, and leaves the rest of its batch alone.
// Undoing it may mean running the batch again, so work must change nothing but the store.
class Store {
 public:
  // An essential write is one that is needed to get in and make room, so it is done even when the
  // disk is full. It must neither set nor check a deadline that an absence of the hub postpones.
  enum class Access { read, write, essential_write };

  struct Hooks {
    std::function<void(std::function<void()>)> post;  // Called from any thread.
    std::function<void(const SharedEvent&)> publish;  // After its work's `done`, in order of seq.
    std::function<void()> rung;                       // Another hub has committed events.
  };

  static Result<std::unique_ptr<Store>> open(const Location& location, Hooks hooks);

  Store(const Location& location, std::vector<std::unique_ptr<sql::Database>> connections,
        Hooks hooks);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  template <class T>
  void submit(Access access, std::function<Result<T>(Tx&)> work,
              std::function<void(Result<T>)> done) {
    const auto result = std::make_shared<Result<T>>(fail(Error{}));
    enqueue({.access = access,
             .work =
                 [result, work = std::move(work)](Tx& tx) {
                   *result = work(tx);
                   return result->has_value();
                 },
             .done =
                 [result, done = std::move(done)](const std::optional<Error>& broken) {
                   done(broken ? fail(*broken) : std::move(*result));
                 }});
  }

  // Every `done` has been called.
  bool idle() const { return unfinished_ == 0; }

  // Writes have lately been queuing up, so what can wait should.
  bool crowded() const { return std::chrono::steady_clock::now() < crowded_until_; }

  // Why writes are failing, if they are.
  std::optional<Error> problem() const;

 private:
  enum class Health { ok, full, failing };

  struct Job {
    Access access = Access::read;
    std::function<bool(Tx&)> work;
    std::function<void(const std::optional<Error>&)> done;
    std::optional<Error> broken;
    std::vector<SharedEvent> events;
  };

  // One attempt at a transaction.
  struct Commit {
    void before(const Job& job, Tx& tx);

    Uptime uptime;
    bool little_room = false;
    bool saved_uptime = false;
    bool erased = false;
  };

  struct Queue {
    std::deque<Job> jobs;
    std::condition_variable filled;
  };

  void enqueue(Job job);
  std::vector<Job> take(Queue& queue, std::size_t most);
  void serve(sql::Database& db, Access access);
  void finish(std::vector<Job>& batch);
  void write(sql::Database& db, std::vector<Job>& batch);
  void write_on_full_disk(sql::Database& db, std::vector<Job>& batch);
  bool commit_alone(sql::Database& db, Job& job);
  void commit_with_loan(sql::Database& db, Job& job, Reserve& reserve);
  bool commit_batch(sql::Database& db, std::vector<Job>& batch, bool little_room = false);
  bool run_together(sql::Database& db, std::vector<Job>& batch, Commit& commit);
  void run_apart(sql::Database& db, std::vector<Job>& batch, Commit& commit);
  void clear_erased_text(sql::Database& db);
  void put_back(std::vector<Job>& batch, std::size_t kept);
  static void read(sql::Database& db, Job& job);
  Error failure(const std::exception& cause);

  std::vector<std::unique_ptr<sql::Database>> connections_;
  Hooks hooks_;
  std::mutex mutex_;
  Queue reads_;
  Queue writes_;
  bool stopping_ = false;
  std::size_t unfinished_ = 0;
  std::chrono::steady_clock::time_point crowded_until_;
  std::atomic<bool> away_ = false;
  std::atomic<Health> health_ = Health::ok;
  std::unique_ptr<sql::Doorbell> doorbell_;

  // The writer's own.
  Uptime uptime_;
  std::optional<Reserve> reserve_;  // On SQLite.
  bool log_holds_erased_text_ = true;
  std::chrono::steady_clock::time_point next_clearing_;

  std::vector<std::thread> threads_;
};

}  // namespace spoke::hub
