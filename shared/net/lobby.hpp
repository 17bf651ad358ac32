#pragma once

#include <functional>
#include <list>
#include <optional>

#include "shared/api/limits.hpp"
#include "shared/net/event_loop.hpp"

namespace spoke::net {

struct LobbyLimits {
  std::int64_t connections = 10'000;  // And never more than half of the process's descriptors.
  std::int64_t bytes = 256 * kMiB;
  Duration head_timeout = std::chrono::seconds(15);   // From connecting, so with TLS's handshake.
  Duration body_timeout = std::chrono::seconds(60);   // For a body or a piece of one, either way.
  Duration idle_timeout = std::chrono::seconds(120);  // Longer than cloudflared keeps a connection.
};

// The HTTP connections whose peer has the next move: to send a request, or to take its answer.
// Anyone can get this far, so turning newcomers away would let a crowd lock everyone out. Instead
// the one that has been still for longest is closed.
class Lobby {
 public:
  // One connection's deadline, and its place in the lobby while that runs.
  class Place {
   public:
    Place(EventLoop& loop, std::function<void()> close);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { step_out(); }

    // `bytes` are those of a body that is held for the peer meanwhile.
    void wait(Duration LobbyLimits::* timeout, std::size_t bytes = 0);
    void note_progress(std::size_t bytes);
    void leave();

   private:
    friend Lobby;

    void step_out();
    void evict();

    Lobby& lobby_;
    std::function<void()> close_;
    Timer deadline_;
    std::optional<std::list<Place*>::iterator> position_;
    std::int64_t bytes_ = 0;
  };

  // All of a loop's listeners share one, as they share the descriptors.
  static Lobby& of(EventLoop& loop);

  Lobby() { set_limits({}); }

  void set_limits(const LobbyLimits& limits);

  // Frees a descriptor. False if there is nobody to close.
  bool make_room();

 private:
  void keep_to_limits(const Place& newest);

  LobbyLimits limits_;
  std::list<Place*> places_;  // The stillest first.
  std::int64_t bytes_ = 0;
};

}  // namespace spoke::net
