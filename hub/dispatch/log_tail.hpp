#pragma once

#include <functional>
#include <map>

#include "hub/dispatch/services.hpp"

namespace spoke::hub {

// An event with this seq is in no log. It tells readers to check their cursors against the store.
inline constexpr Seq kNewEpochSeq = 0;

struct LogPosition {
  std::string epoch;  // Of the workspace `main`; all of them change together.
  std::map<WorkspaceId, Seq> seqs;
};

LogPosition end_of_log(ReadTx& tx);

// Publishes each event once and in order, whichever hub or command committed it. One of this hub's
// own goes out at once if it is the very next. The rest are read from the store: when the doorbell
// rings, when a gap shows, and in any case every `poll_interval`.
class LogTail {
 public:
  using Publish = std::function<void(const SharedEvent&)>;

  LogTail(const Services& services, Duration poll_interval, Publish publish);

  void start(LogPosition position);
  void stop() { running_ = false; }

  void on_committed(const SharedEvent& event);
  void look();

  const LogPosition& position() const { return published_; }

 private:
  struct Stretch;

  static Stretch read_after(ReadTx& tx, const LogPosition& position);
  void on_read(const Result<Stretch>& stretch);
  void start_over(const LogPosition& position);

  Services services_;
  Duration poll_interval_;
  Publish publish_;
  net::Timer poll_;
  LogPosition published_;
  std::map<WorkspaceId, Seq> committed_;  // The last by this hub.
  bool running_ = false;
  bool reading_ = false;
  bool look_again_ = false;
  bool seems_rewound_ = false;
  bool reused_seq_ = false;
};

}  // namespace spoke::hub
