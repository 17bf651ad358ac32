#pragma once

#include <functional>
#include <list>
#include <optional>

#include "shared/api/limits.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::net {

struct IdleLimits {
  std::int64_t connections = 10'000;  // And never more than half of the process's descriptors.
  std::int64_t bytes = 256 * kMiB;
  Duration head_timeout = std::chrono::seconds(15);   // From connecting, so with TLS's handshake.
  Duration body_timeout = std::chrono::seconds(60);   // For a body or a piece of one, either way.
  Duration idle_timeout = std::chrono::seconds(120);  // Longer than cloudflared keeps a connection.
};

// The HTTP connections that are waiting for their peer to send a request or to read a response.
// Anyone can open one, so refusing new ones at the limit would let an attacker lock everyone out.
// Instead, the one that has been idle longest is closed.
class IdleConnections {
 public:
  // One connection's timeout. The connection counts as idle while the timeout runs.
  class Entry {
   public:
    Entry(EventLoop& loop, std::function<void()> close);
    Entry(const Entry&) = delete;
    Entry& operator=(const Entry&) = delete;
    ~Entry() { unlist(); }

    // `bytes` is the size of the body that is buffered for the peer meanwhile.
    void wait(Duration IdleLimits::* timeout, std::size_t bytes = 0);
    void note_progress(std::size_t bytes);
    void leave();

   private:
    friend IdleConnections;

    void unlist();
    void evict();

    IdleConnections& all_;
    std::function<void()> close_;
    Timer deadline_;
    std::optional<std::list<Entry*>::iterator> position_;
    std::int64_t bytes_ = 0;
  };

  // All of a loop's listeners share one, as they share the descriptors.
  static IdleConnections& of(EventLoop& loop);

  IdleConnections() { set_limits({}); }

  void set_limits(const IdleLimits& limits);

  // Frees a descriptor. False if no connection is idle.
  bool close_oldest();

 private:
  void keep_to_limits(const Entry& newest);

  IdleLimits limits_;
  std::list<Entry*> entries_;  // Longest idle first.
  std::int64_t bytes_ = 0;
};

}  // namespace spoke::net
