#include "node/providers/common/json_child.hpp"

#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "node/process/background.hpp"
#include "node/providers/common/turn_driver.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// A frame can hold an image or two that a tool has read.
constexpr std::size_t kMaxLineBytes = 16 * kMiB;
constexpr std::size_t kKeptErrorBytes = 4 * kKiB;
constexpr std::size_t kMaxOpenApprovals = 64;
constexpr std::size_t kMaxOpenQuestions = 64;

// Wrappers and plugins print the odd line of their own.
constexpr int kMaxStrayLinesInARow = 200;

// For a program to save its session and leave by itself.
constexpr Duration kWindDown = std::chrono::seconds(2);

constexpr Duration kWatchPause = std::chrono::seconds(3);

// For a program to come to rest after its answer, or else it is not kept warm. Codex needs over
// two seconds if the owner has MCP servers of their own, because it waits that long for each to
// end.
constexpr Duration kRestPause = std::chrono::milliseconds(10);
constexpr int kMostTriesToRest = 400;
// Fewer, since a command that stays in the background delays the answer for all of them.
constexpr int kMostTriesForOrphans = 50;

class JsonChild final : public TurnDriver {
 public:
  JsonChild(net::EventLoop& loop, const Cli& cli, TurnObserver& observer, JsonChildExtras extras)
      : TurnDriver(observer),
        cli_(cli),
        watch_(std::move(extras.watch)),
        warming_(std::move(extras.warming)),
        token_(std::move(extras.token)),
        is_isolated_(extras.is_isolated),
        deadline_(loop),
        stall_(loop),
        next_watch_(loop),
        watching_(loop) {}

  Result<> start(net::EventLoop& loop, const Launch& launch, Duration startup_limit,
                 const MakeDialogue& make_dialogue) {
    SPOKE_TRY(process,
              Process::start(loop, launch,
                             {.on_stdout = [this](std::string_view bytes) { on_stdout(bytes); },
                              .on_stderr = [this](std::string_view bytes) { on_stderr(bytes); },
                              .on_exit = [this](const Exit& exit) { on_exit(exit); }}));
    process_ = std::move(process);
    dialogue_ = make_dialogue(*this);
    begin(startup_limit);
    return {};
  }

  bool is_warm() const override { return warm_; }

  bool follow_up(const Turn& turn, TurnObserver& observer) override {
    auto next = warm_ ? warming_->wake(turn, *this) : nullptr;
    if (!next) return false;
    warm_ = false;
    outcome_.reset();
    process_->set_idle(false);
    dialogue_ = std::move(next);
    set_observer(&observer);
    // From the loop, since a dialogue may announce its session as it begins.
    deadline_.after({}, [this, limit = turn.startup_limit] {
      const auto self = shared_from_this();
      begin(limit);
    });
    return true;
  }

  void cancel() override {
    if (outcome_ || std::exchange(cancelled_, true)) return;
    forget_requests();
    dialogue_->drop_corrections();
    if (dialogue_->interrupt()) return stop_after(kWindDown);
    outcome_ = Outcome{.status = RunStatus::cancelled};
    stop_after({});
  }

  void steer(const Correction& correction) override {
    if (!outcome_ && !cancelled_) dialogue_->steer(correction);
  }

  void write(std::string bytes) override { process_->write(std::move(bytes)); }
  void close_input() override { process_->close_input(); }

  void announce(const std::string& session) override {
    if (!cancelled_) deadline_.cancel();
    if (watch_ && !watching_.busy()) schedule_watch();
    session_ = session;
    TurnDriver::announce(session);
  }

  void emit(RunEvent event) override {
    if (std::holds_alternative<ExecStarted>(event)) ran_command_ = true;
    const auto* const tool = std::get_if<ToolStarted>(&event);
    if (tool != nullptr && warming_ && !warming_->is_inert(tool->name)) warming_.reset();
    TurnDriver::emit(std::move(event));
  }

  void ask(const std::string& tool, const std::string& detail, Answer answer) override {
    if (observer() == nullptr || cancelled_) return answer(false);
    if (approvals_.size() >= kMaxOpenApprovals) return give_up("asked for too many approvals");
    approvals_[++last_request_] = std::move(answer);
    observer()->on_approval(tool, detail,
                            lifetime_.guard([this, number = last_request_](bool allowed) {
                              if (const auto approval = approvals_.extract(number))
                                approval.mapped()(allowed);
                            }));
  }

  void put_question(const QuestionText& question, OnAnswers answer) override {
    if (observer() == nullptr || outcome_ || cancelled_ || questions_.size() >= kMaxOpenQuestions) {
      return answer({});
    }
    questions_[++last_request_] = std::move(answer);
    observer()->on_question(
        question,
        lifetime_.guard([this, number = last_request_](const std::vector<std::string>& answers) {
          if (const auto open = questions_.extract(number)) open.mapped()(answers);
        }));
  }

  void finish(Outcome outcome) override {
    if (outcome_) return;
    outcome_ = std::move(outcome);
    const bool waits_for_us = !approvals_.empty() || !questions_.empty();
    forget_requests();
    if (!warming_ || cancelled_ || waits_for_us || outcome_->status != RunStatus::completed) {
      return wind_down();
    }
    deadline_.after({}, [this] { try_to_rest(1); });
  }

  void finish_if_stalled(Duration limit, const Outcome& outcome) override {
    if (std::exchange(stalled_, true)) return;
    stall_.after(limit, [this, outcome] { end_with(outcome); });
  }

 private:
  void begin(Duration startup_limit) {
    deadline_.after(startup_limit, [this, startup_limit] {
      give_up(fmt::format("opened no session within {}{}", format_duration(startup_limit),
                          stray_note()));
    });
    dialogue_->begin();
  }

  void wind_down() {
    // After a failure it may still be retrying, or at work in the wrong session.
    stop_after(outcome_->status == RunStatus::failed ? Duration{} : kWindDown);
    process_->close_input();
  }

  // A program may start its shell unasked, which in a sandbox reads files that runs have written.
  // A sandbox takes a moment to end after its command, and so does an orphan that was just killed.
  Known has_nothing_running(int tries) const {
    if (!ran_command_ && !is_isolated_) return Known::yes;
    const Leftovers leftovers = process_->leftovers();
    if (leftovers == Leftovers::none) return Known::yes;
    const bool may_yet_end = is_isolated_ || tries < kMostTriesForOrphans;
    return leftovers == Leftovers::some && may_yet_end ? Known::unknown : Known::no;
  }

  void try_to_rest(int tries) {
    const auto self = shared_from_this();
    Known rests = has_nothing_running(tries);
    if (rests == Known::yes) rests = warming_->rest(session_);
    if (rests == Known::unknown && tries < kMostTriesToRest) {
      return deadline_.after(kRestPause, [this, tries] { try_to_rest(tries + 1); });
    }
    if (rests != Known::yes) return wind_down();
    warm_ = true;
    // As it leaves, Claude Code would mark its own last message as the place to resume from.
    process_->set_idle(true);
    report_end(*outcome_);
  }

  void report_end(Outcome outcome) {
    outcome.usage = dialogue_->close();
    TurnObserver* const last = observer();
    set_observer(nullptr);
    if (last != nullptr) last->on_finished(std::move(outcome));
  }

  // Stops the program as a cancel does, so that it saves its session, but reports this outcome.
  void end_with(const Outcome& outcome) {
    if (outcome_ || cancelled_) return;
    imposed_ = outcome;
    cancel();
  }

  void schedule_watch() {
    next_watch_.after(kWatchPause, [this] {
      if (outcome_) return;
      watching_.start(
          [this](const std::stop_token&) {
            watch_result_ = watch_();
            return Result<>();
          },
          [this](const Result<>&) { watch_result_ ? end_with(*watch_result_) : schedule_watch(); });
    });
  }

  void forget_requests() {
    approvals_.clear();
    questions_.clear();
  }

  void on_progress() {
    if (std::exchange(stalled_, false)) stall_.cancel();
    observer()->on_progress();
  }

  void give_up(std::string_view what_it_did) { finish(cli_.provider_error(what_it_did)); }

  void stop_after(Duration delay) {
    deadline_.after(delay, [this] { process_->stop(); });
  }

  void on_stdout(std::string_view bytes) {
    const auto self = shared_from_this();
    if (observer() != nullptr) observer()->on_raw(bytes);
    feed(bytes);
  }

  void on_stderr(std::string_view bytes) {
    const auto self = shared_from_this();
    errors_ += bytes;
    errors_.erase(0, errors_.size() - std::min(errors_.size(), kKeptErrorBytes));
    if (observer() != nullptr) observer()->on_raw(bytes);
  }

  void feed(std::string_view bytes) {
    lines_.feed(bytes, [this](std::string_view line, bool whole) {
      if (outcome_ || observer() == nullptr) return;
      if (!whole) return give_up("printed a line longer than " + format_bytes(kMaxLineBytes));
      if (!trim(line).empty()) on_line(line);
    });
  }

  void on_line(std::string_view line) {
    const auto frame = parse_json(line);
    if (!frame || !frame->is_object()) {
      if (++stray_lines_ > kMaxStrayLinesInARow) give_up("printed text that is not its protocol");
      return;
    }
    stray_lines_ = 0;
    if (warming_ && !token_.empty() && line.find(token_) != std::string_view::npos) {
      warming_.reset();
    }
    if (!dialogue_->is_retry(JsonView(*frame))) on_progress();
    try {
      dialogue_->receive(JsonView(*frame));
    } catch (const std::exception& error) {
      finish(cli_.failure(std::nullopt, error.what()));
    }
  }

  std::string_view stray_note() const {
    return stray_lines_ > 0 ? ", having printed text that is not its protocol" : "";
  }

  void on_exit(const Exit& exit) {
    const auto self = shared_from_this();
    if (std::exchange(warm_, false)) return;
    feed("\n");
    if (!outcome_) outcome_ = dialogue_->explain_exit(errors_);
    if (!outcome_) {
      outcome_ =
          cli_.provider_error(fmt::format("{} without an answer{}", describe(exit), stray_note()));
    }
    deadline_.cancel();
    forget_requests();
    report_end(imposed_.value_or(*outcome_));
  }

  const Cli& cli_;
  Watch watch_;
  std::shared_ptr<Warming> warming_;  // Null once the process may not be kept.
  std::string token_;
  bool is_isolated_;
  std::string session_;
  net::Timer deadline_;
  net::Timer stall_;
  net::Timer next_watch_;
  std::unique_ptr<Process> process_;
  std::unique_ptr<Dialogue> dialogue_;
  LineSplitter lines_{kMaxLineBytes};
  std::string errors_;
  int stray_lines_ = 0;
  std::map<std::int64_t, Answer> approvals_;
  std::map<std::int64_t, OnAnswers> questions_;
  std::int64_t last_request_ = 0;
  std::optional<Outcome> outcome_;
  std::optional<Outcome> imposed_;  // Overrides the outcome that the program reports.
  bool cancelled_ = false;
  bool stalled_ = false;
  bool ran_command_ = false;
  bool warm_ = false;
  std::optional<Outcome> watch_result_;
  Background watching_;
  Lifetime lifetime_;
};

}  // namespace

StartedTurn start_json_child(net::EventLoop& loop, const Cli& cli, const Launch& launch,
                             Duration startup_limit, const MakeDialogue& make_dialogue,
                             TurnObserver& observer, JsonChildExtras extras) {
  auto child = std::make_shared<JsonChild>(loop, cli, observer, std::move(extras));
  if (const auto started = child->start(loop, launch, startup_limit, make_dialogue); !started) {
    return cli.cannot_start(launch, started.error());
  }
  return child->as_turn();
}

}  // namespace spoke::node
