#pragma once

#include <string>
#include <vector>

#include "node/cli/node_client.hpp"

// Showing an agent's question, and answering it.
namespace spoke::node {

// Who asks whom, the quoted text and the options. It is safe for a terminal.
std::string describe(const Question& question);

// Shows the question on stderr, and then the prompt for its answer.
void prompt_for(const Question& question);

// What the words mean: each option's number or label becomes its label, and the rest is free text.
Result<std::vector<std::string>> answers_to(const Question& question,
                                            const std::vector<std::string>& words);

// Reads the line typed at the prompt, and sends it as the answer. Null if it is blank, or the input
// has ended. An answer that cannot be right is `invalid_request`, so it is worth prompting again.
Result<std::optional<OneQuestion>> send_typed_answer(NodeClient& node, const Question& question);

}  // namespace spoke::node
