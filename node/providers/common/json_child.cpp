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

// Wrappers and plugins print the odd line of their own.
constexpr int kMaxStrayLinesInARow = 200;

// For a program to save its session and leave by itself.
constexpr Duration kWindDown = std::chrono::seconds(2);

constexpr Duration kWatchPause = std::chrono::seconds(3);

class JsonChild final : public TurnDriver {
 public:
  JsonChild(net::EventLoop& loop, const Cli& cli, TurnObserver& observer, Watch watch)
      : TurnDriver(observer),
        cli_(cli),
        watch_(std::move(watch)),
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
    deadline_.after(startup_limit, [this, startup_limit] {
      give_up(fmt::format("opened no session within {}{}", format_duration(startup_limit),
                          stray_note()));
    });
    dialogue_ = make_dialogue(*this);
    dialogue_->begin();
    return {};
  }

  void cancel() override {
    if (outcome_ || std::exchange(cancelled_, true)) return;
    approvals_.clear();
    if (dialogue_->interrupt()) return stop_after(kWindDown);
    outcome_ = Outcome{.status = RunStatus::cancelled};
    stop_after({});
  }

  void write(std::string bytes) override { process_->write(std::move(bytes)); }
  void close_input() override { process_->close_input(); }

  void announce(const std::string& session) override {
    if (!cancelled_) deadline_.cancel();
    if (watch_) schedule_watch();
    TurnDriver::announce(session);
  }

  void ask(const std::string& tool, const std::string& detail, Answer answer) override {
    if (observer() == nullptr || cancelled_) return answer(false);
    if (approvals_.size() >= kMaxOpenApprovals) return give_up("asked for too many approvals");
    approvals_[++last_approval_] = std::move(answer);
    observer()->on_approval(tool, detail,
                            lifetime_.guard([this, number = last_approval_](bool allowed) {
                              if (const auto approval = approvals_.extract(number))
                                approval.mapped()(allowed);
                            }));
  }

  void finish(Outcome outcome) override {
    if (outcome_) return;
    // After a failure it may still be retrying, or at work in the wrong session.
    stop_after(outcome.status == RunStatus::failed ? Duration{} : kWindDown);
    outcome_ = std::move(outcome);
    approvals_.clear();
    process_->close_input();
  }

  void finish_if_stalled(Duration limit, const Outcome& outcome) override {
    if (std::exchange(stalled_, true)) return;
    stall_.after(limit, [this, outcome] { end_with(outcome); });
  }

 private:
  // Stops the program as a cancel does, so that it saves its session, but reports this outcome.
  void end_with(const Outcome& outcome) {
    if (outcome_ || cancelled_) return;
    imposed_ = outcome;
    cancel();
  }

  void schedule_watch() {
    next_watch_.after(kWatchPause, [this] {
      watching_.start(
          [this](const std::stop_token&) {
            watch_result_ = watch_();
            return Result<>();
          },
          [this](const Result<>&) { watch_result_ ? end_with(*watch_result_) : schedule_watch(); });
    });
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
    if (outcome_) return;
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
    feed("\n");
    if (!outcome_) outcome_ = dialogue_->explain_exit(errors_);
    if (!outcome_) {
      outcome_ =
          cli_.provider_error(fmt::format("{} without an answer{}", describe(exit), stray_note()));
    }
    Outcome outcome = imposed_.value_or(*outcome_);
    deadline_.cancel();
    approvals_.clear();
    outcome.usage = dialogue_->close();
    if (observer() != nullptr) observer()->on_finished(std::move(outcome));
  }

  const Cli& cli_;
  Watch watch_;
  net::Timer deadline_;
  net::Timer stall_;
  net::Timer next_watch_;
  std::unique_ptr<Process> process_;
  std::unique_ptr<Dialogue> dialogue_;
  LineSplitter lines_{kMaxLineBytes};
  std::string errors_;
  int stray_lines_ = 0;
  std::map<std::int64_t, Answer> approvals_;
  std::int64_t last_approval_ = 0;
  std::optional<Outcome> outcome_;
  std::optional<Outcome> imposed_;  // Overrides the outcome that the program reports.
  bool cancelled_ = false;
  bool stalled_ = false;
  std::optional<Outcome> watch_result_;
  Background watching_;
  Lifetime lifetime_;
};

}  // namespace

StartedTurn start_json_child(net::EventLoop& loop, const Cli& cli, const Launch& launch,
                             Duration startup_limit, const MakeDialogue& make_dialogue,
                             TurnObserver& observer, Watch watch) {
  auto child = std::make_shared<JsonChild>(loop, cli, observer, std::move(watch));
  if (const auto started = child->start(loop, launch, startup_limit, make_dialogue); !started) {
    return cli.cannot_start(launch, started.error());
  }
  return child->as_turn();
}

}  // namespace spoke::node
