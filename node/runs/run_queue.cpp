#include "node/runs/run_queue.hpp"

namespace spoke::node {

void RunQueue::put_waiting(const Run& run) {
  erase(run);
  runs_.emplace(run.seq, run);
}

void RunQueue::put_ready(const Run& run, bool isolated) {
  put_waiting(run);
  Lane& lane = lanes_.at(isolated ? 1 : 0);
  std::set<Seq>& thread = lane.threads[run.thread_id];
  if (!thread.empty()) lane.firsts.erase(*thread.begin());
  thread.insert(run.seq);
  lane.firsts.insert(*thread.begin());
}

void RunQueue::erase(const Run& run) {
  const auto erased = runs_.extract(run.seq);
  if (!erased) return;
  for (Lane& lane : lanes_) {
    const auto thread = lane.threads.find(erased.mapped().thread_id);
    if (thread == lane.threads.end()) continue;
    thread->second.erase(erased.key());
    lane.firsts.erase(erased.key());
    if (thread->second.empty()) {
      lane.threads.erase(thread);
    } else {
      lane.firsts.insert(*thread->second.begin());
    }
  }
}

const Run* RunQueue::next(const HasRoom& has_room) const {
  const Run* oldest = nullptr;
  for (const bool isolated : {false, true}) {
    // No run has an empty thread id, so this asks only whether the lane is full.
    if (!has_room({ThreadId{}, isolated})) continue;
    for (const Seq seq : lanes_.at(isolated ? 1 : 0).firsts) {
      const Run& run = runs_.at(seq);
      if (!has_room({run.thread_id, isolated})) continue;
      if (oldest == nullptr || seq < oldest->seq) oldest = &run;
      break;
    }
  }
  return oldest;
}

const Run* RunQueue::find(Seq seq) const {
  const auto found = runs_.find(seq);
  return found == runs_.end() ? nullptr : &found->second;
}

std::vector<Run> RunQueue::all() const {
  std::vector<Run> runs;
  runs.reserve(runs_.size());
  for (const auto& [seq, run] : runs_) runs.push_back(run);
  return runs;
}

}  // namespace spoke::node
