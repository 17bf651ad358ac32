#pragma once

#include "node/providers/common/json_view.hpp"
#include "node/terminal/terminal.hpp"

namespace spoke::node {

// Finds one delivery's turn in the records of a Claude Code transcript, and how that turn ended.
class ClaudeTurn {
 public:
  explicit ClaudeTurn(RunId run) : run_(std::move(run)) {}

  void read(JsonView record);

  bool has_begun() const { return prompt_id_.has_value(); }

  // Empty until a record has shown that the turn is over.
  const std::optional<TurnEnd>& end() const { return end_; }

  // For a session that has become idle without such a record.
  TurnEnd end_so_far() const;

 private:
  void read_before_turn(JsonView record);
  void read_prompt(JsonView record);
  void read_reply(JsonView record);

  RunId run_;
  std::string earlier_prompt_id_;
  std::optional<std::string> prompt_id_;
  std::string message_id_;
  std::string text_;
  std::optional<Outcome> outcome_;  // If the latest reply was a last one.
  std::optional<TurnEnd> end_;
};

}  // namespace spoke::node
