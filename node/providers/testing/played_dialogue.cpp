#include "node/providers/testing/played_dialogue.hpp"

#include <fmt/core.h>

#include <sstream>

#include "shared/testing/expect.hpp"

namespace spoke::testing {

PlayedDialogue::PlayedDialogue(const Make& make, const node::Turn& turn) {
  dialogue = make(turn, *this);
  dialogue->begin();
}

void PlayedDialogue::play(const std::string& frames) {
  std::istringstream in(frames);
  while (!outcome && !(in >> std::ws).eof()) {
    Json frame;
    in >> frame;
    dialogue->receive(node::JsonView(frame));
  }
}

Json PlayedDialogue::last_sent() const {
  return must(parse_json(written.back()));
}

Json PlayedDialogue::latest_call(const std::string& method) const {
  for (std::size_t i = written.size(); i-- > 0;) {
    Json frame = must(parse_json(written[i]));
    if (!frame.contains("id") || !frame.contains("method")) continue;
    if (frame["method"] == method) return frame;
    break;
  }
  throw std::runtime_error("expected a call to " + method + ", and the last was " + written.back());
}

Json PlayedDialogue::answer(const std::string& method, const std::string& result) {
  Json call = latest_call(method);
  play(fmt::format(R"({{"id": {}, "result": {}}})", dump_json(call["id"]), result));
  return call["params"];
}

void PlayedDialogue::refuse(const std::string& method, const std::string& error) {
  play(fmt::format(R"({{"id": {}, "error": {}}})", dump_json(latest_call(method)["id"]), error));
}

void PlayedDialogue::notify(const std::string& method, const std::string& params) {
  play(fmt::format(R"({{"method": "{}", "params": {}}})", method, params));
}

void PlayedDialogue::ask(const std::string& tool, const std::string& detail, node::Answer answer) {
  approvals.push_back({tool, detail, std::move(answer)});
}

void PlayedDialogue::finish(Outcome ended) {
  if (outcome) return;
  ended.usage = dialogue->close();
  outcome = std::move(ended);
}

}  // namespace spoke::testing
