#include "node/providers/common/dialogue.hpp"

#include <algorithm>
#include <cctype>

#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxSessionIdBytes = 256;

constexpr const char* kNoAnswer =
    "(Nobody can answer this question. Go on without it, and say in your reply what you assumed.)";

QuestionText question_of(JsonView asked) {
  QuestionText question{.text = to_text(asked["question"].text()),
                        .multiple = asked["multiSelect"].is_true() || asked["multiple"].is_true()};
  for (const JsonView option : asked["options"].items()) {
    question.options.push_back(
        {to_text(option["label"].text()), to_text(option["description"].text())});
  }
  return question;
}

}  // namespace

void put_questions(Wire& wire, JsonView questions, std::function<void(const AllAnswers&)> done) {
  const std::vector<JsonView> asked = questions.items();
  if (asked.empty()) return done({});
  const auto all = std::make_shared<AllAnswers>(asked.size());
  for (std::size_t i = 0; i < asked.size(); ++i) {
    const auto take = [all, i, done](const std::vector<std::string>& answers) {
      (*all)[i] = answers.empty() ? std::vector<std::string>{kNoAnswer} : answers;
      if (std::ranges::none_of(*all, [](const auto& each) { return each.empty(); })) done(*all);
    };
    // The hub stores an answer, and shows it to the thread.
    asked[i]["isSecret"].is_true() ? take({}) : wire.put_question(question_of(asked[i]), take);
  }
}

std::string base64_of(const PromptImage& image) {
  return to_base64(read_file(image.file).value_or(""));
}

Dialogue::Dialogue(const Cli& cli, Turn turn, Wire& wire)
    : cli_(cli),
      turn_(std::move(turn)),
      wire_(wire),
      transcript_([&wire](RunEvent event) { wire.emit(std::move(event)); }) {}

std::optional<Usage> Dialogue::close() {
  on_close();
  transcript_.close();
  return usage_;
}

void Dialogue::steer(const Correction& correction) {
  steering_ ? send_correction(correction) : waiting_.push_back(correction);
}

void Dialogue::begin_steering() {
  steering_ = true;
  for (const Correction& correction : std::exchange(waiting_, {})) send_correction(correction);
}

void Dialogue::on_model_output() {
  for (const MessageId& id : std::exchange(taken_, {})) wire_.emit(CorrectionDelivered{id});
}

void Dialogue::set_usage(const Usage& usage) {
  if (usage.input_tokens > 0 || usage.output_tokens > 0 || usage.cost_usd > 0) usage_ = usage;
}

void Dialogue::send(const Json& frame) {
  wire_.write(dump_json(frame) + "\n");
}

bool Dialogue::adopt_session(const std::string& id) {
  using Kind = SessionPlan::Kind;
  if (!session_.empty() && id == session_) return true;
  const SessionPlan& plan = turn_.session;
  if (id.empty() || id.size() > kMaxSessionIdBytes || printable_line(id) != id) {
    wire_.finish(cli_.provider_error("did not name its session"));
  } else if (!session_.empty()) {
    wire_.finish(cli_.provider_error("changed session in the middle of the turn"));
  } else if (plan.kind == Kind::resume && lower_ascii(id) != lower_ascii(plan.id)) {
    wire_.finish(cli_.session_lost());
  } else if (plan.kind == Kind::fork && lower_ascii(id) == lower_ascii(plan.id)) {
    wire_.finish(cli_.provider_error("opened the session that it was asked to copy"));
  } else {
    session_ = id;
    wire_.announce(id);
    return true;
  }
  return false;
}

void Dialogue::decide(Verdict verdict, const std::string& tool, const std::string& detail,
                      Answer answer) {
  if (verdict != Verdict::ask) return answer(verdict == Verdict::allow);
  wire_.ask(to_text(tool), to_text(detail), std::move(answer));
}

std::string Dialogue::escaped_prompt() const {
  const std::string& prompt = turn_.prompt;
  const bool starts_plainly = std::isalnum(static_cast<unsigned char>(prompt[0])) != 0;
  return starts_plainly ? prompt : "Message:\n" + prompt;
}

}  // namespace spoke::node
