#pragma once

#include <fstream>
#include <functional>
#include <map>
#include <memory>

#include "node/providers/provider.hpp"
#include "node/runs/attachments.hpp"
#include "node/runs/corrections.hpp"
#include "node/runs/decisions.hpp"
#include "node/runs/isolated_run.hpp"
#include "node/runs/reporter.hpp"
#include "node/runs/run_session.hpp"
#include "node/runs/terms.hpp"

namespace spoke::node {

// One run on this node: from its claim, through its provider's turn, until the hub has its final
// state and none of its processes is left, but for one that is kept warm.
class Execution : private TurnObserver {
 public:
  // `on_done` is called later, from the loop, and may destroy this.
  Execution(RunServices& services, WarmProcesses& warm, Run run, Activity activity,
            std::function<void()> on_done);

  // Exactly one of these three follows construction.
  void start(const Evidence& evidence, const Terms& terms);  // The run is in the journal by then.
  void refuse(const Outcome& outcome);
  void resume_reporting();

  void on_attached();
  void on_delivered() { reporter_.flush(); }
  void on_decided() { decisions_.refresh(); }
  void on_changed(const Run& run) { corrections_.on_changed(run); }
  void on_ended_at_hub() { reporter_.settle(); }

  // Ends the turn with this outcome, whatever its program then says.
  void abort(const Outcome& outcome);

  // Once it has started, this is as its signatures bear it out.
  const Run& run() const { return verified_.run; }

  // What the node says of this run in whatever it signs for it.
  Statement speaker() const;

  bool has_processes() const { return turn_ || (isolated_ && isolated_->is_busy()); }

  // Null unless its turn is under way, and is isolated.
  const Isolation* isolation() const {
    return turn_ && isolated_ ? &isolated_->isolation() : nullptr;
  }
  bool accepts(const std::string& token) const;

  // Suspends the silence timeout until the result is destroyed.
  std::shared_ptr<void> waiting();

  // Call before the run is given anything from the hub. See RunSession::on_reading.
  void on_reading();

 private:
  void claim();
  void on_claimed(const Result<Claimed>& claimed);
  void on_ready(const Claimed& claimed, const Result<>& fetched);
  Result<> prepare(Claimed claimed);
  Result<> launch(const Claimed& claimed, const LocalAgent& agent, Level level);
  Result<> launch_live(const Claimed& claimed, const LocalAgent& agent);
  bool follow_up(Turn turn);
  void offer(const Message& correction);
  bool may_guide(const std::optional<Signed>& statement) const;
  bool add_event(const RunEvent& event);
  void on_correction_delivered(const MessageId& id);
  Signature sign_answer() const;
  Environment run_variables(const std::string& token) const;
  void fail_to_launch(const Error& error);
  void finish(const Outcome& outcome);
  void restart_silence_timer();
  void on_settled();

  void on_session(const std::string& id) override;
  void on_approval(const std::string& tool, const std::string& detail,
                   std::function<void(bool)> answer) override;
  void on_question(const QuestionText& question, OnAnswers answer) override;
  void on_event(RunEvent event) override;
  void on_raw(std::string_view bytes) override;
  void on_progress() override { restart_silence_timer(); }
  void on_finished(Outcome outcome) override;

  RunServices& services_;
  WarmProcesses& warm_;
  Run run_;  // As the hub describes it.
  Verified verified_{run_};
  Evidence evidence_;
  std::optional<std::string> unverified_;
  std::function<void()> on_done_;
  Reporter reporter_;
  bool live_ = false;       // Its turn is in the owner's open terminal.
  bool contained_ = false;  // It is isolated with no warning, so anyone's words are safe in it.
  std::optional<WarmTerms> warm_terms_;
  std::string claim_;          // Empty unless a claim, or the fetch after it, is under way.
  std::string token_;          // The provider's, which a warm process keeps from run to run.
  std::string sandbox_token_;  // This run's alone, so nothing is lost if a command stores it.
  std::optional<RunSession> session_;
  std::optional<Outcome> forced_outcome_;
  std::ofstream raw_;
  std::int64_t raw_bytes_ = 0;
  int waits_ = 0;
  std::string answer_;
  std::size_t last_message_start_ = 0;
  std::map<MessageId, std::string> offered_;  // The signed corrections, with their nonces.
  std::map<std::string, std::shared_ptr<void>> commands_;  // Each holds a `waiting`.
  net::Timer silence_;
  net::Timer deadline_;
  net::Timer done_;
  Decisions decisions_;
  Corrections corrections_{services_.hub, run_};
  Attachments attachments_{services_.hub, run_.id};
  std::optional<IsolatedRun> isolated_;
  std::unique_ptr<ActiveTurn> turn_;
  Lifetime lifetime_;
};

Outcome interrupted();

}  // namespace spoke::node
