#include "node/providers/opencode/opencode_questions.hpp"

namespace spoke::node {
namespace {

constexpr Duration kQuestionPollPause = std::chrono::milliseconds(500);

// The tool call begins before the model has written its questions.
constexpr int kMostPollsInVain = 600;

}  // namespace

void OpenCodeQuestions::expect() {
  ++expected_;
  polls_left_ = kMostPollsInVain;
  poll();
}

void OpenCodeQuestions::poll() {
  if (polling_.busy()) return;
  polling_.start(
      [this, open = open_](const std::stop_token&) {
        for (const auto& [id, answers] : open) {
          if (!answers) continue;
          server_.request("/question/" + id + "/reply", dump_json({{"answers", *answers}}));
        }
        listed_ = server_.request("/question");
        return Result<>();
      },
      [this](const Result<>&) { on_polled(); });
}

void OpenCodeQuestions::on_polled() {
  const Json listed = std::exchange(listed_, Json());
  const std::vector<JsonView> requests = JsonView(listed).items();
  if (listed.is_array()) {
    std::erase_if(open_, [&](const auto& each) {
      return std::ranges::none_of(requests, [&](JsonView one) { return one["id"] == each.first; });
    });
  }
  if (!requests.empty() || !open_.empty() || (expected_ > 0 && --polls_left_ > 0)) {
    pause_.after(kQuestionPollPause, [this] { poll(); });
  }
  for (const JsonView request : requests) {
    const std::string id = request["id"].text();
    if (!open_.emplace(id, std::nullopt).second) continue;
    expected_ = std::max(expected_ - 1, 0);
    put_questions(wire_, request["questions"],
                  lifetime_.guard([this, id](const AllAnswers& answers) {
                    open_[id] = answers;
                    poll();
                  }));
  }
}

}  // namespace spoke::node
