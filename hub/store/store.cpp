#include "hub/store/store.hpp"

#include "hub/store/schema.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kReaders = 4;
constexpr std::size_t kLargestBatch = 1024;

// The cause goes to the log, not to a caller who could be anyone.
Error store_failure(const std::exception& cause) {
  log::error("store: {}", cause.what());
  return {.code = Errc::unavailable,
          .message = "the hub's store failed",
          .hint = "try again; if it lasts, the hub's log names the cause"};
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const Path& directory, Hooks hooks) {
  std::vector<std::unique_ptr<sql::Database>> connections;
  while (connections.size() < kReaders + 1) {
    SPOKE_TRY(db, open_database(directory));
    connections.push_back(std::move(db));
  }
  return std::make_unique<Store>(std::move(connections), std::move(hooks));
}

Store::Store(std::vector<std::unique_ptr<sql::Database>> connections, Hooks hooks)
    : connections_(std::move(connections)), hooks_(std::move(hooks)) {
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

void Store::enqueue(Access access, Job job) {
  Queue& queue = access == Access::write ? writes_ : reads_;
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

void Store::serve(sql::Database& db, Access access) {
  while (true) {
    auto batch = access == Access::write ? take(writes_, kLargestBatch) : take(reads_, 1);
    if (batch.empty()) return;
    try {
      run_batch(db, access, batch);
    } catch (const sql::DatabaseError& cause) {
      const Error error = store_failure(cause);
      for (Job& job : batch) job.broken = error;
    }
    // Jobs hold things that belong to the caller's thread, so they are destroyed there.
    hooks_.post([this, batch = std::move(batch)]() mutable { finish(batch); });
  }
}

void Store::run_batch(sql::Database& db, Access access, std::vector<Job>& batch) {
  using Mode = sql::Transaction::Mode;
  sql::Transaction transaction(db, access == Access::write ? Mode::write : Mode::read);
  for (Job& job : batch) {
    Tx tx{.db = db, .now = current_time()};
    bool worked = false;
    db.run("SAVEPOINT job");
    try {
      worked = job.work(tx);
    } catch (const std::exception& cause) {
      job.broken = store_failure(cause);
    }
    if (worked) job.events = std::move(tx.events);
    if (!worked) db.run("ROLLBACK TO job");
    db.run("RELEASE job");
  }
  transaction.commit();
}

void Store::finish(std::vector<Job>& batch) {
  for (const Job& job : batch) {
    --unfinished_;
    job.done(job.broken);
    if (job.broken) continue;
    for (const auto& event : job.events) hooks_.publish(event);
  }
}

}  // namespace spoke::hub
