#include "hub/dispatch/log_tail.hpp"

#include "hub/changes/restore.hpp"
#include "hub/store/rows/events.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kStretchBytes = 1 * kMiB;

Seq seq_in(const LogPosition& position, WorkspaceId workspace) {
  const auto found = position.seqs.find(workspace);
  return found == position.seqs.end() ? 0 : found->second;
}

bool falls_short_of(const LogPosition& end, const LogPosition& seen) {
  return std::ranges::any_of(
      seen.seqs, [&](const auto& each) { return seq_in(end, each.first) < each.second; });
}

}  // namespace

struct LogTail::Stretch {
  LogPosition reached;
  std::vector<SharedEvent> events;
  bool has_more = false;
  bool is_rewound = false;
};

LogPosition end_of_log(ReadTx& tx) {
  LogPosition end;
  for (const Workspace& workspace : all_workspaces(tx)) {
    if (workspace.name == kMainWorkspace) end.epoch = workspace.epoch;
    end.seqs[workspace.id] = workspace.last_seq;
  }
  return end;
}

LogTail::LogTail(const Services& services, Duration poll_interval, Publish publish)
    : services_(services),
      poll_interval_(poll_interval),
      publish_(std::move(publish)),
      poll_(services.loop) {}

void LogTail::start(LogPosition position) {
  published_ = std::move(position);
  running_ = true;
  look();
}

void LogTail::on_committed(const SharedEvent& event) {
  if (event->seq <= std::exchange(committed_[event->workspace], event->seq)) {
    reused_seq_ = seems_rewound_ = true;
  }
  Seq& published = published_.seqs[event->workspace];
  if (seems_rewound_ || event->seq != published + 1) return look();
  published = event->seq;
  publish_(event);
}

void LogTail::look() {
  look_again_ = reading_;
  if (!running_ || std::exchange(reading_, true)) return;
  const auto done = [this](const Result<Stretch>& stretch) { on_read(stretch); };
  if (!seems_rewound_) {
    return services_.store.read<Stretch>(
        [seen = published_](ReadTx& tx) { return read_after(tx, seen); }, done);
  }
  // Whether the log has gone back is settled as a writer, so that only one hub acts on it.
  services_.store.write<Stretch>(
      {},
      [seen = published_, reused = reused_seq_](Tx& tx) {
        const LogPosition end = end_of_log(tx);
        if (end.epoch == seen.epoch && (reused || falls_short_of(end, seen))) {
          log::warn("the database has lost events that this hub has seen");
          begin_new_epoch(tx);
        }
        return read_after(tx, seen);
      },
      done);
}

LogTail::Stretch LogTail::read_after(ReadTx& tx, const LogPosition& position) {
  Stretch stretch{.reached = end_of_log(tx)};
  stretch.is_rewound = falls_short_of(stretch.reached, position);
  if (stretch.is_rewound || stretch.reached.epoch != position.epoch) return stretch;
  for (auto& entry : stretch.reached.seqs) {
    tx.workspace = entry.first;
    const Seq after = seq_in(position, tx.workspace);
    if (entry.second == after) continue;
    std::size_t bytes = 0;
    scan_events(tx, after, [&](LoggedEvent event) {
      bytes += event.frame.size();
      if (bytes >= kStretchBytes) entry.second = event.seq;
      stretch.events.push_back(std::make_shared<const LoggedEvent>(std::move(event)));
      return bytes < kStretchBytes;
    });
    stretch.has_more = stretch.has_more || bytes >= kStretchBytes;
  }
  return stretch;
}

void LogTail::on_read(const Result<Stretch>& stretch) {
  reading_ = false;
  poll_.after(poll_interval_, [this] { look(); });
  if (!stretch) return;
  if (stretch->reached.epoch != published_.epoch) return start_over(stretch->reached);
  seems_rewound_ = stretch->is_rewound || reused_seq_;
  if (seems_rewound_) return look();
  for (const SharedEvent& event : stretch->events) {
    if (event->seq > seq_in(published_, event->workspace)) publish_(event);
  }
  for (const auto& [workspace, seq] : stretch->reached.seqs) {
    published_.seqs[workspace] = std::max(seq, seq_in(published_, workspace));
  }
  if (look_again_ || stretch->has_more) look();
}

void LogTail::start_over(const LogPosition& position) {
  log::warn("the log has a new epoch, so its readers start again");
  auto workspaces = std::exchange(published_, position).seqs;
  workspaces.insert(position.seqs.begin(), position.seqs.end());
  committed_.clear();
  seems_rewound_ = reused_seq_ = false;
  for (const auto& [workspace, seq] : workspaces) {
    // With a subject, it wakes every waiting call.
    publish_(std::make_shared<const LoggedEvent>(
        LoggedEvent{.workspace = workspace, .seq = kNewEpochSeq, .subject = "epoch"}));
  }
  look();
}

}  // namespace spoke::hub
