#include "node/process/background.hpp"

namespace spoke::node {

void Background::start(Work work, Done done) {
  busy_ = true;
  lifetime_.renew();
  auto finish = lifetime_.guard([this, done = std::move(done)](const Result<>& result) {
    busy_ = false;
    done(result);
  });
  thread_ = std::jthread([this, work = std::move(work),
                          finish = std::move(finish)](const std::stop_token& stop) mutable {
    Result<> result;
    try {
      result = work(stop);
    } catch (const std::exception& error) {
      result = fail(Errc::unavailable, error.what());
    }
    loop_.post([finish = std::move(finish), result]() mutable { finish(result); });
  });
}

}  // namespace spoke::node
