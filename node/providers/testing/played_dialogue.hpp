#pragma once

#include <nlohmann/json.hpp>

#include "node/providers/common/dialogue.hpp"
#include "node/providers/testing/recorded_turn.hpp"

namespace spoke::testing {

// A dialogue in which the test plays the provider's part.
class PlayedDialogue final : public TurnRecord, private node::Wire {
 public:
  using Make = std::function<std::unique_ptr<node::Dialogue>(const node::Turn&, node::Wire&)>;

  PlayedDialogue(const Make& make, const node::Turn& turn);

  // Frames of JSON, one after another; each may span lines.
  void play(const std::string& frames);

  // Answers the latest JSON-RPC call, which has to be to this method, and returns its params.
  Json answer(const std::string& method, const std::string& result);
  void refuse(const std::string& method, const std::string& error);

  void notify(const std::string& method, const std::string& params);

  Json last_sent() const;

  std::unique_ptr<node::Dialogue> dialogue;
  std::vector<std::string> written;

 private:
  Json latest_call(const std::string& method) const;

  void write(std::string bytes) override { written.push_back(std::move(bytes)); }
  void close_input() override {}
  void announce(const std::string& id) override { session = id; }
  void emit(RunEvent event) override { events.push_back(std::move(event)); }
  void ask(const std::string& tool, const std::string& detail, node::Answer answer) override;
  void put_question(const QuestionText& question, node::OnAnswers answer) override {
    questions.push_back({question, std::move(answer)});
  }
  void finish(Outcome ended) override;
};

}  // namespace spoke::testing
