#include "node/providers/command.hpp"

#include <fmt/core.h>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr const char* kExecId = "command";

// The shell gets the command as its arguments, and reads none of them as code.
Launch launch_of(const Turn& turn) {
  if (!turn.isolation) return turn.launch;
  const Isolation& isolation = *turn.isolation;
  Launch launch = turn.launch;
  if (!isolation.program.empty()) launch.command.front() = isolation.program.string();
  if (!isolation.sandboxed) return launch;
  launch.directory = isolation.empty;
  launch.command.insert(launch.command.begin(),
                        {isolation.shells.unasked.string(), "-c", R"(exec "$@")", "bash"});
  return launch;
}

class CommandTurn : public ActiveTurn {
 public:
  CommandTurn(net::EventLoop& loop, TurnObserver& observer) : observer_(observer), soon_(loop) {}

  Result<> start(net::EventLoop& loop, const Turn& turn) {
    SPOKE_TRY(process,
              Process::start(loop, launch_of(turn),
                             {.on_stdout = [this](std::string_view bytes) { on_stdout(bytes); },
                              .on_stderr = [this](std::string_view bytes) { on_stderr(bytes); },
                              .on_exit = [this](const Exit& exit) { on_exit(exit); }}));
    process_ = std::move(process);
    process_->write(turn.prompt);
    process_->close_input();
    unannounced_ = command_line(turn.launch.command);
    soon_.after({}, [this] { announce(); });
    return {};
  }

  void cancel() override { process_->stop(); }

 private:
  void announce() {
    if (unannounced_.empty()) return;
    observer_.on_event(ExecStarted{kExecId, to_text(std::exchange(unannounced_, ""))});
  }

  void on_stdout(std::string_view bytes) {
    observer_.on_raw(bytes);
    answer(out_.feed(bytes));
  }

  void on_stderr(std::string_view bytes) {
    observer_.on_raw(bytes);
    report_stderr(err_.feed(bytes));
  }

  void answer(const std::string& text) {
    announce();
    if (text.empty()) return;
    observer_.on_event(AssistantDelta{.delta = text});
    observer_.on_event(ExecOutput{kExecId, "stdout", text});
  }

  void report_stderr(const std::string& text) {
    announce();
    if (!text.empty()) observer_.on_event(ExecOutput{kExecId, "stderr", text});
  }

  // The error leaves stderr out: whether others see that is the owner's choice.
  void on_exit(const Exit& exit) {
    answer(out_.finish());
    report_stderr(err_.finish());
    ExecCompleted completed{.exec_id = kExecId};
    if (exit.code) completed.exit_code = *exit.code;
    if (!exit.code) completed.failed = true;
    observer_.on_event(completed);
    if (exit.code == 0) return observer_.on_finished({});
    observer_.on_finished(failed_with(
        "provider_error", fmt::format("the command {}; its owner can read what it printed with "
                                      "`spoke run raw`",
                                      describe(exit))));
  }

  TurnObserver& observer_;
  net::Timer soon_;
  std::string unannounced_;
  TextDecoder out_;
  TextDecoder err_;
  std::unique_ptr<Process> process_;
};

StartedTurn start(net::EventLoop& loop, const Turn& turn, TurnObserver& observer) {
  auto active = std::make_unique<CommandTurn>(loop, observer);
  SPOKE_CHECK(active->start(loop, turn));
  return active;
}

Result<> check_session_id(std::string_view /*id*/) {
  return fail(Errc::invalid_request, "a plain command has no sessions", "leave the session out");
}

}  // namespace

const Provider kCommandProvider{.name = "command",
                                .confinement = Confinement::with_sandbox,
                                .check_level = any_level,
                                .check_session_id = check_session_id,
                                .inspect_session = unknown_session,
                                .diagnose = nothing_to_diagnose,
                                .start = start};

}  // namespace spoke::node
