#pragma once

#include <functional>
#include <memory>

#include "hub/dispatch/dispatcher.hpp"
#include "hub/dispatch/log_cursor.hpp"

namespace spoke::hub {

// Whether the event is the end of this credential.
bool revokes(const LoggedEvent& event, const Credential& credential);

// A reader of the log is only a cursor. It takes an event as it is published if that is the very
// next one and the reader has room; in every other case it reads the store, at the reader's pace.
// So there is no gap or repeat between replay and live, and no queue behind a slow reader.
class Subscription : public std::enable_shared_from_this<Subscription> {
 public:
  struct Reader {
    std::function<bool()> has_room;
    std::function<void(const SharedEvent&)> deliver;
    std::function<void(const Error&)> on_failed;
  };

  Subscription(Dispatcher& dispatcher, CredentialId credential, Follow follow, Reader reader);

  // Every event of its workspace, in order.
  void offer(const SharedEvent& event);

  // Call at the start, and whenever the reader may have room again.
  void catch_up();

  // How many events the log has beyond the cursor.
  Seq lag() const { return last_seq_.value_or(follow_.after) - follow_.after; }

 private:
  void on_replayed(const Result<Replay>& stretch);

  Dispatcher& dispatcher_;
  CredentialId credential_;
  Follow follow_;
  Reader reader_;
  std::optional<Seq> last_seq_;  // Unknown until the first read.
  std::optional<std::string> epoch_;
  bool in_doubt_ = false;  // It has to read, whatever it knows of the log.
  bool reading_ = false;
};

}  // namespace spoke::hub
