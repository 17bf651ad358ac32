#include "shared/net/idle_connections.hpp"

#include <algorithm>
#include <boost/asio/io_context.hpp>

#include "shared/os/descriptors.hpp"

namespace spoke::net {
namespace {

namespace asio = boost::asio;

// A loop destroys its services after its handlers, so this outlives every connection.
struct Service : asio::execution_context::service {
  explicit Service(asio::execution_context& context) : service(context) {}
  void shutdown() override {}

  // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): Asio's key, never changed
  static inline asio::execution_context::id id;
  IdleConnections connections;
};

}  // namespace

IdleConnections::Entry::Entry(EventLoop& loop, std::function<void()> close)
    : all_(of(loop)), close_(std::move(close)), deadline_(loop) {}

void IdleConnections::Entry::wait(Duration IdleLimits::* timeout, std::size_t bytes) {
  deadline_.after(all_.limits_.*timeout, [this] { evict(); });
  note_progress(bytes);
}

void IdleConnections::Entry::note_progress(std::size_t bytes) {
  unlist();
  position_ = all_.entries_.insert(all_.entries_.end(), this);
  bytes_ = static_cast<std::int64_t>(bytes);
  all_.bytes_ += bytes_;
  all_.keep_to_limits(*this);
}

void IdleConnections::Entry::leave() {
  deadline_.cancel();
  unlist();
}

void IdleConnections::Entry::unlist() {
  if (position_) all_.entries_.erase(*position_);
  position_.reset();
  all_.bytes_ -= std::exchange(bytes_, 0);
}

void IdleConnections::Entry::evict() {
  leave();
  close_();
}

IdleConnections& IdleConnections::of(EventLoop& loop) {
  asio::execution_context& context = loop.context();
  return asio::use_service<Service>(context).connections;
}

void IdleConnections::set_limits(const IdleLimits& limits) {
  limits_ = limits;
  limits_.connections = std::min(limits.connections, descriptor_limit() / 2);
}

bool IdleConnections::close_oldest() {
  if (entries_.empty()) return false;
  entries_.front()->evict();
  return true;
}

void IdleConnections::keep_to_limits(const Entry& newest) {
  while (std::ssize(entries_) > limits_.connections) close_oldest();
  for (auto next = entries_.begin(); bytes_ > limits_.bytes && *next != &newest;) {
    Entry& entry = **next++;
    if (entry.bytes_ > 0) entry.evict();
  }
}

}  // namespace spoke::net
