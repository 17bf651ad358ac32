#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "node/providers/provider.hpp"

namespace spoke::testing {

struct AskedApproval {
  std::string tool;
  std::string detail;
  std::function<void(bool)> answer;
};

struct AskedQuestion : QuestionText {
  node::OnAnswers answer;
};

// What a turn has reported so far.
struct TurnRecord {
  std::string session;
  std::vector<RunEvent> events;
  std::vector<AskedApproval> approvals;
  std::vector<AskedQuestion> questions;
  std::optional<Outcome> outcome;

  // The deltas, applied.
  std::string text() const;

  // The other events, one line each without their ids: "exec.started ls", "exec.completed 0".
  std::vector<std::string> activity() const;

  // "completed", "cancelled" or "CODE: message". "unfinished" before the end.
  std::string ending() const;

  // Input and output tokens, as "100/20".
  std::string tokens() const;
};

// Runs one turn of a real provider on a loop of its own.
class RecordedTurn final : public TurnRecord, private node::TurnObserver {
 public:
  RecordedTurn(const node::Provider& provider, const node::Turn& turn);

  // Each ends the test if the turn finishes first, or if nothing comes of the wait.
  void await(const std::string& what, const std::function<bool()>& condition);
  AskedApproval await_approval();

  // Fails at an approval that has not been awaited, since nobody would answer it.
  TurnRecord finish();

  void cancel() { active_->cancel(); }
  void steer(const node::Correction& correction) { active_->steer(correction); }
  void destroy() { active_.reset(); }

  // The end of what the provider printed.
  const std::string& raw() const { return raw_; }

  // How often it has reported progress.
  int progress() const { return progress_; }

 private:
  void on_session(const std::string& id) override { session = id; }
  void on_event(RunEvent event) override { events.push_back(std::move(event)); }
  void on_approval(const std::string& tool, const std::string& detail,
                   std::function<void(bool)> answer) override;
  void on_question(const QuestionText& question, node::OnAnswers answer) override {
    questions.push_back({question, std::move(answer)});
  }
  void on_raw(std::string_view bytes) override;
  void on_progress() override { ++progress_; }
  void on_finished(Outcome ended) override { outcome = std::move(ended); }

  net::EventLoop loop_;
  std::string raw_;
  int progress_ = 0;
  std::size_t awaited_approvals_ = 0;
  std::unique_ptr<node::ActiveTurn> active_;
};

}  // namespace spoke::testing
