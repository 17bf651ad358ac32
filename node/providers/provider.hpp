#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "node/isolation/isolation.hpp"
#include "node/process/process.hpp"
#include "shared/api/run_events.hpp"

namespace spoke::node {

// Which of the provider's sessions a turn writes to. One that cannot fork starts a fresh one.
struct SessionPlan {
  enum class Kind { fresh, resume, fork };
  Kind kind = Kind::fresh;
  std::string id;  // The session to resume or to fork.
};

// A stdio MCP server that one turn has as `spoke`, in place of any that the user has configured
// under that name. Its tools need no approval.
struct McpServer {
  std::vector<std::string> command;
  Environment environment;  // May hold a secret: it goes into no argv and no file.
};

// For a provider that is a server, which the node connects to and does not start.
struct AgentServer {
  std::string url;
  Path token_file;  // May be empty.
};

// A file whose bytes are an image that models take.
struct PromptImage {
  Path file;
  std::string media_type;
};

// More words for a turn that is under way.
struct Correction {
  MessageId message_id;
  std::string prompt;
};

// Takes the answers to one question: options' labels or free text. None if nobody answered.
using OnAnswers = std::function<void(const std::vector<std::string>& answers)>;

// One request to an agent, with everything that its provider needs.
struct Turn {
  // The directory and environment to run in. The command is the one that the owner gave, if any;
  // for a provider with a program of its own, it takes that program's place.
  Launch launch;
  std::string prompt;
  std::vector<PromptImage> images;  // The prompt names their files too.
  std::string model;                // If empty, the provider's own settings choose.
  Level level = Level::read;        // `read` or above.
  SessionPlan session;
  Path spoke_home;  // Closed to the agent's own tools below `full`.
  std::optional<McpServer> mcp;
  AgentServer server;
  Duration startup_limit = std::chrono::minutes(2);  // For the provider to open its session.
  Duration retry_limit = std::chrono::seconds(75);   // For it to wait out a rate limit.

  bool keep_warm = false;  // Lets the process outlive a completed turn: see `ActiveTurn::is_warm`.

  // If present, the turn loads none of the owner's settings but their login and model, and none of
  // the project's.
  std::optional<Isolation> isolation;
};

// Where a turn reports. No call comes from inside `start`, `cancel`, `steer` or an answer.
class TurnObserver {
 public:
  virtual ~TurnObserver() = default;

  // The session that this turn writes to. At most once, before any event.
  virtual void on_session(const std::string& id) = 0;

  // Text in an event is valid UTF-8.
  virtual void on_event(RunEvent event) = 0;

  // A tool outside the turn's level waits. `detail` is the exact command or edit, never shortened.
  // Several may be open. `answer` belongs to the loop's thread; it may be called at once, late or
  // never, and does nothing the second time or once the turn is over.
  virtual void on_approval(const std::string& tool, const std::string& detail,
                           std::function<void(bool allowed)> answer) = 0;

  // The model waits for whoever asked it. `answer` is used as an approval's is.
  virtual void on_question(const QuestionText& /*question*/, OnAnswers answer) { answer({}); }

  // The provider's own output, which stays on this machine.
  virtual void on_raw(std::string_view bytes) = 0;

  // The turn is making progress, though it has no event to report. A retry is not progress.
  virtual void on_progress() {}

  // Once, last, and only when none of the turn's processes is left, unless it is now warm. The
  // permanent failures are `auth_required`, `session_lost` and `session_full`; the transient ones
  // `provider_error` and `rate_limited`.
  // `denied` means that the provider turned out unable to enforce the level, and got no prompt.
  virtual void on_finished(Outcome outcome) = 0;
};

// Destroying it ends its processes, and nothing more is reported.
class ActiveTurn {
 public:
  virtual ~ActiveTurn() = default;

  // Ends the turn within seconds. Whoever cancels ignores the outcome's status.
  virtual void cancel() = 0;

  // Offers a correction, at any time. Once the model has had it, the turn reports
  // `CorrectionDelivered`. If it never does, the hub makes the correction the thread's next run.
  virtual void steer(const Correction& /*correction*/) {}

  // Whether the turn has completed, and its process is idle and could take another.
  virtual bool is_warm() const { return false; }

  // Makes a warm turn the next one, which must differ only in its prompt, its files and in
  // resuming this session. If the process no longer fits, it returns false or itself starts
  // another.
  virtual bool follow_up(const Turn& /*turn*/, TurnObserver& /*observer*/) { return false; }
};

using StartedTurn = Result<std::unique_ptr<ActiveTurn>>;

enum class Known { unknown, no, yes };

struct SessionState {
  Known exists = Known::unknown;  // `no` only when it is certainly gone.
  Known open = Known::unknown;    // In some process, which may be one of our own turns.
  std::optional<Path> directory;
};

// One line of `spoke doctor`.
struct Finding {
  enum class Topic { program, login, isolated_login };
  Topic topic = Topic::program;
  Known ok = Known::unknown;
  std::string message;
  std::string fix;  // Empty if all is well.
};

Environment same_environment(Environment environment, const Path& state);

// When an isolated turn of a provider is kept from reading outside its checkout.
enum class Confinement {
  impossible,    // It works on another machine, so it cannot be isolated at all.
  never,         // It reads by itself, without asking.
  with_sandbox,  // Only where the sandbox works.
  always,        // Without a sandbox, it asks first.
};

// Every function is set.
struct Provider {
  std::string_view name;
  bool has_sessions = false;
  bool takes_model = false;
  Confinement confinement = Confinement::never;

  // Refuses, as `forbidden`, a level that it cannot enforce. So does `start`.
  Result<> (*check_level)(Level level);

  // Refuses what cannot be one of its session ids, and says where to find the real one.
  Result<> (*check_session_id)(std::string_view id);

  // Reads the provider's files, and starts nothing.
  SessionState (*inspect_session)(const std::string& id, const Environment& environment);

  // Where an agent's isolated sessions are, given the owner's environment and `Isolation::state`.
  Environment (*isolated_environment)(Environment environment,
                                      const Path& state) = same_environment;

  // Blocks while it runs the provider's program, which calls no model. The program comes first, and
  // alone if it is missing. Empty for a provider whose command the owner gives.
  std::vector<Finding> (*diagnose)(const Environment& environment);

  StartedTurn (*start)(net::EventLoop& loop, const Turn& turn, TurnObserver& observer);

  // What it runs if the owner gives no command. Null if it has no program of its own.
  std::string (*program)(const Environment& environment) = nullptr;
};

const std::vector<const Provider*>& all_providers();
Result<const Provider*> find_provider(std::string_view name);

// What a provider that has sessions checks before it starts a turn.
Result<> check_turn(const Provider& provider, const Turn& turn);

// For the providers' own tables.
Result<> any_level(Level level);
SessionState unknown_session(const std::string& id, const Environment& environment);
std::vector<Finding> nothing_to_diagnose(const Environment& environment);

}  // namespace spoke::node
