#pragma once

#include <deque>

#include "node/cli/node_client.hpp"

namespace spoke::node {

// The questions of a run that a command follows. It prompts for them one at a time if it can, and
// otherwise says how to answer. It never waits for the person, so the command can go on following.
class QuestionPrompts {
 public:
  QuestionPrompts(NodeClient& node, bool may_prompt) : node_(node), may_prompt_(may_prompt) {}

  void on_asked(const OneQuestion& asked);
  void on_resolved(const Question& question);

  bool has_typed_answer() const;

  // Call when `has_typed_answer` holds.
  void send_answer();

 private:
  void go_to_next();

  NodeClient& node_;
  bool may_prompt_;
  std::deque<Question> waiting_;  // The prompt is for the first. At most kMostQuestions.
  std::vector<QuestionId> answered_here_;
};

}  // namespace spoke::node
