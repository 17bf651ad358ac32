#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "node/providers/common/access.hpp"
#include "node/providers/common/cli.hpp"
#include "node/providers/common/json_view.hpp"
#include "node/providers/common/transcript.hpp"
#include "node/providers/provider.hpp"

namespace spoke::node {

using Answer = std::function<void(bool allowed)>;

// For each question in turn, at least one answer.
using AllAnswers = std::vector<std::vector<std::string>>;

// A dialogue's outputs: bytes for the provider, and reports for the turn's observer.
class Wire {
 public:
  virtual ~Wire() = default;

  virtual void write(std::string bytes) = 0;
  virtual void close_input() = 0;

  virtual void announce(const std::string& session) = 0;
  virtual void emit(RunEvent event) = 0;
  virtual void ask(const std::string& tool, const std::string& detail, Answer answer) = 0;
  virtual void put_question(const QuestionText& /*question*/, OnAnswers answer) { answer({}); }

  // The first outcome stands, and the dialogue receives nothing after it.
  virtual void finish(Outcome outcome) = 0;

  // Finishes with this outcome if the provider only retries for that long. A wire without a timer
  // leaves that to the run's limit on silence.
  virtual void finish_if_stalled(Duration /*limit*/, const Outcome& /*outcome*/) {}
};

// Puts the `questions` of one tool call, which the providers all give in much the same shape. The
// answer to one that nobody answers says so to the model.
void put_questions(Wire& wire, JsonView questions, std::function<void(const AllAnswers&)> done);

// Empty if the file cannot be read.
std::string base64_of(const PromptImage& image);

// One turn in a provider's protocol: frames in, run events and replies out. It starts no process
// and keeps no time, so a test can play the provider's part.
class Dialogue {
 public:
  Dialogue(const Cli& cli, Turn turn, Wire& wire);
  virtual ~Dialogue() = default;

  virtual void begin() = 0;
  virtual void receive(JsonView frame) = 0;

  // Asks the provider to stop, if there is a turn to stop and a way to ask.
  virtual bool interrupt() { return false; }

  // Keeps the correction until the provider can take it.
  void steer(const Correction& correction);
  void drop_corrections() { waiting_.clear(); }

  // Whether the frame only says that the provider is trying again.
  virtual bool is_retry(JsonView /*frame*/) const { return false; }

  // Why the provider ended before it had given an outcome, if the end of its stderr tells.
  virtual std::optional<Outcome> explain_exit(std::string_view /*errors*/) const { return {}; }

  // Completes the calls left open, and gives what this turn alone has used.
  std::optional<Usage> close();

 protected:
  const Cli& cli() const { return cli_; }
  const Turn& turn() const { return turn_; }
  Wire& wire() const { return wire_; }
  Transcript& transcript() { return transcript_; }
  const std::string& session() const { return session_; }

  // The last chance to call `set_usage`, however the turn ended.
  virtual void on_close() {}

  // From now on, `send_correction` gets each correction in order, and first those that have waited.
  void begin_steering();
  virtual void send_correction(const Correction& /*correction*/) {}

  // A provider can put a correction in its session and then end the turn. So one that it has taken
  // counts as delivered only once the model has answered again.
  void on_correction_taken(const MessageId& id) { taken_.push_back(id); }
  void on_model_output();

  void send(const Json& frame);

  // Ignores a usage that is all zeros, which providers print for what they have not counted.
  void set_usage(const Usage& usage);

  // Announces the session, or fails the turn and returns false if it is not the one planned.
  bool adopt_session(const std::string& id);

  // Answers at once, or when the owner has.
  void decide(Verdict verdict, const std::string& tool, const std::string& detail, Answer answer);

  // The prompt, changed if need be so that it cannot be taken for a slash command.
  std::string escaped_prompt() const;

 private:
  const Cli& cli_;
  Turn turn_;
  Wire& wire_;
  Transcript transcript_;
  std::string session_;
  std::optional<Usage> usage_;
  bool steering_ = false;
  std::vector<Correction> waiting_;
  std::vector<MessageId> taken_;
};

using MakeDialogue = std::function<std::unique_ptr<Dialogue>(Wire& wire)>;

}  // namespace spoke::node
