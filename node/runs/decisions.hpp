#pragma once

#include <map>
#include <set>

#include "node/runs/run_services.hpp"
#include "shared/api/questions.hpp"

namespace spoke::node {

// What one run waits for a person to decide: its owner about a tool, and its asker about a
// question. A decision whose signature does not count is asked for again, with the reason.
class Decisions {
 public:
  // Says whether an answer may reach the run, given its statement if that is sound.
  using MayAnswer = std::function<bool(const std::optional<Signed>&)>;

  Decisions(RunServices& services, RunId run, Activity activity)
      : services_(services), run_(std::move(run)), activity_(activity) {}

  // Only the owner's signed "allow" lets the tool go ahead.
  void ask_about_tool(const std::string& tool, const std::string& detail,
                      std::optional<std::string> warning, std::function<void(bool)> answer);

  // A question that the hub cannot take, or that expires, gets no answers.
  void ask_question(const QuestionText& question, const MayAnswer& may_answer, OnAnswers answer);

  // Repeats the open requests, whose results say what has been decided. Call it after each attach,
  // and when the hub announces a decision.
  void refresh();

 private:
  // Returns false while the decision is pending.
  using OnResult = std::function<bool(const Result<Json>&)>;

  struct Open {
    HubCall request;
    OnResult on_result;
  };

  void request_approval(ApprovalRequest request, int attempt,
                        const std::function<void(bool)>& answer);
  void request_answers(QuestionRequest request, int attempt, const MayAnswer& may_answer,
                       const OnAnswers& answer);
  void open(HubCall request, OnResult on_result);
  void send(std::size_t number);

  RunServices& services_;
  RunId run_;
  Activity activity_;
  std::map<std::size_t, Open> open_;  // In the order of asking.
  std::size_t opened_ = 0;
  std::size_t questions_ = 0;
  std::set<std::string> nonces_;  // A run may ask the same twice, and each needs its own decision.
  Lifetime lifetime_;
};

}  // namespace spoke::node
