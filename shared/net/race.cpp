#include "shared/net/race.hpp"

#include <utility>

namespace spoke::net {
namespace {

class Race : public std::enable_shared_from_this<Race> {
 public:
  Race(EventLoop& loop, std::size_t count, Duration head_start, Attempt attempt, OnRaced done)
      : count_(count),
        head_start_(head_start),
        attempt_(std::move(attempt)),
        done_(std::move(done)),
        timer_(loop) {}

  void start_next() {
    if (started_ == count_) return;
    const std::size_t index = started_++;
    timer_.after(head_start_, [this] { start_next(); });
    attempt_(index, [self = shared_from_this(), index](Result<std::shared_ptr<Stream>> stream) {
      self->on_result(index, std::move(stream));
    });
  }

 private:
  // A connection that comes second is closed by being dropped.
  void on_result(std::size_t index, Result<std::shared_ptr<Stream>> stream) {
    if (!done_) return;
    if (!stream && ++failed_ < count_) return start_next();
    timer_.cancel();
    std::exchange(done_, nullptr)(index, std::move(stream));
  }

  std::size_t count_;
  Duration head_start_;
  Attempt attempt_;
  OnRaced done_;
  Timer timer_;
  std::size_t started_ = 0;
  std::size_t failed_ = 0;
};

}  // namespace

void race(EventLoop& loop, std::size_t count, Duration head_start, Attempt attempt, OnRaced done) {
  std::make_shared<Race>(loop, count, head_start, std::move(attempt), std::move(done))
      ->start_next();
}

}  // namespace spoke::net
