#pragma once

#include <map>

#include "node/link/hub_client.hpp"
#include "node/providers/provider.hpp"
#include "shared/api/questions.hpp"

namespace spoke::node {

// The questions of one run that wait for whoever asked for it. One that the hub cannot take, or
// that expires, gets no answers.
class Questions {
 public:
  Questions(HubClient& hub, RunId run) : hub_(hub), run_(std::move(run)) {}

  void ask(const QuestionText& question, OnAnswers answer);

  // Asks again, which is how it learns what was answered while the link was down.
  void on_attached();
  void on_resolved(const Question& question);

 private:
  struct Open {
    QuestionRequest request;
    OnAnswers answer;
    std::optional<QuestionId> id;
  };

  void send(const QuestionRequest& request);
  void close(const std::string& key, const std::vector<std::string>& answers);

  HubClient& hub_;
  RunId run_;
  std::map<std::string, Open> open_;  // By the request's key, which sorts in the order of asking.
  std::size_t asked_ = 0;
  Lifetime lifetime_;
};

}  // namespace spoke::node
