#pragma once

#include "node/cli/node_client.hpp"

namespace spoke::node {

// What needs a person, and what has ended since they looked.
struct Attention {
  std::size_t size() const {
    return approvals.size() + questions.size() + messages.size() + runs.size();
  }

  std::vector<Approval> approvals;
  std::vector<Question> questions;
  std::vector<Message> messages;  // Mentions and DMs.
  std::vector<Run> runs;
  std::vector<MessageId> seen;  // What clearing it marks as read.
  bool has_more = false;
};
BOOST_DESCRIBE_STRUCT(Attention, (), (approvals, questions, messages, runs, has_more))

Result<Attention> load_attention(const NodeClient& node);

}  // namespace spoke::node
