#pragma once

#include <memory>
#include <utility>

namespace spoke {

// Ties callbacks to their owner. An object whose callbacks may outlive it has one of these as its
// last member, and passes each such callback through `guard`. For one thread only.
class Lifetime {
 public:
  Lifetime() = default;
  Lifetime(const Lifetime&) = delete;
  Lifetime& operator=(const Lifetime&) = delete;

  // The callback does nothing once this is destroyed or renewed.
  template <class Callback>
  auto guard(Callback callback) const {
    return [alive = std::weak_ptr(alive_), callback = std::move(callback)](auto&&... args) mutable {
      if (!alive.expired()) callback(std::forward<decltype(args)>(args)...);
    };
  }

  // Drops the callbacks that have been guarded so far.
  void renew() { alive_ = std::make_shared<bool>(); }

 private:
  std::shared_ptr<bool> alive_ = std::make_shared<bool>();
};

}  // namespace spoke
