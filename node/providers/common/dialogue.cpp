#include "node/providers/common/dialogue.hpp"

#include <cctype>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxSessionIdBytes = 256;

}  // namespace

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
