#include "node/process/background.hpp"

namespace spoke::node {

void Background::start(Work work, Done done) {
  running_ = std::make_shared<bool>();
  thread_ = std::jthread([this, work = std::move(work), done = std::move(done),
                          running = std::weak_ptr(running_)](const std::stop_token& stop) mutable {
    Result<> result;
    try {
      result = work(stop);
    } catch (const std::exception& error) {
      result = fail(Errc::unavailable, error.what());
    }
    loop_.post([this, running, done = std::move(done), result] {
      if (running.expired()) return;
      running_.reset();
      done(result);
    });
  });
}

}  // namespace spoke::node
