#include "hub/dispatch/fair_queue.hpp"

namespace spoke::hub {
namespace {

// One fewer than the store has readers, so that the slowest reads still leave one free.
constexpr int kMostRunning = 3;

}  // namespace

void FairQueue::acquire(const CredentialId& credential, std::function<void()> work) {
  Line& line = lines_[credential];
  if (line.running == kMostRunning) return line.waiting.push_back(std::move(work));
  ++line.running;
  work();
}

void FairQueue::release(const CredentialId& credential) {
  Line& line = lines_.at(credential);
  if (line.waiting.empty()) {
    if (--line.running == 0) lines_.erase(credential);
    return;
  }
  const auto work = std::move(line.waiting.front());
  line.waiting.pop_front();
  work();
}

std::int64_t FairQueue::waiting(const CredentialId& credential) const {
  const auto found = lines_.find(credential);
  return found == lines_.end() ? 0 : std::ssize(found->second.waiting);
}

}  // namespace spoke::hub
