#include "node/providers/acp/acp_calls.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "shared/base/lists.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxOpenCalls = 64;
constexpr std::size_t kMaxPaths = 1000;

void keep_if_given(std::string& field, std::string value) {
  if (!value.empty()) field = std::move(value);
}

std::string output_of(JsonView report) {
  std::string output;
  for (const JsonView item : report["content"].items()) output += item["content"]["text"].text();
  return output;
}

void start(const std::string& id, const AcpCall& call, Transcript& transcript) {
  if (call.kind == "execute") {
    transcript.start_exec(id, call.command.empty() ? call.title : call.command);
  } else {
    transcript.start_tool(id, call.name(), call.input.empty() ? call.detail() : call.input);
  }
}

}  // namespace

void AcpCall::absorb(JsonView report) {
  keep_if_given(kind, report["kind"].text());
  keep_if_given(title, report["title"].text());
  keep_if_given(command, report["rawInput"]["command"].text());
  keep_if_given(mcp_server, report["_meta"]["gemini-cli"]["mcp"]["server_name"].text());
  if (!report["rawInput"].fields().empty()) input = report["rawInput"].dump();

  const auto touch = [&](const std::string& path) {
    if (contains(paths, path)) return;
    if (paths.size() >= kMaxPaths) throw std::length_error("one tool call names too many files");
    paths.push_back(path);
  };
  for (const JsonView location : report["locations"].items()) touch(location["path"].text());
  std::string changes;
  for (const JsonView item : report["content"].items()) {
    if (item["type"] != "diff") continue;
    touch(item["path"].text());
    changes += fmt::format("{}\n--- before\n{}\n+++ after\n{}\n", item["path"].text(),
                           item["oldText"].text(), item["newText"].text());
  }
  keep_if_given(diff, std::move(changes));
}

// A title may quote a path or a URL, and an owner may choose to show a tool's name alone.
std::string AcpCall::name() const {
  if (kind == "execute") return "shell";
  if (!kind.empty() && kind != "other") return kind;
  const std::string word = title.substr(0, title.find_first_of(" (:"));
  return word.empty() || word.find_first_of("/\\") != std::string::npos ? "tool" : word;
}

std::string AcpCall::detail() const {
  if (kind == "execute") return command.empty() ? title : command;
  if (!input.empty()) return title + "\n" + input;
  return diff.empty() ? title : diff;
}

void AcpCalls::update(JsonView report, Transcript& transcript) {
  const std::string id = report["toolCallId"].text();
  if (!open_.contains(id) && open_.size() >= kMaxOpenCalls) {
    throw std::length_error("it has too many tool calls open");
  }
  AcpCall& call = open_[id];
  call.absorb(report);
  const JsonView status = report["status"];
  const bool is_over = status == "completed" || status == "failed";
  // A pending call may not have its arguments yet, and its content is a note, not output.
  if (!is_over && status != "in_progress") return;
  start(id, call, transcript);
  transcript.show_output(id, output_of(report));
  if (!is_over) return;
  transcript.complete_exec(id, report["rawOutput"]["metadata"]["exit"].integer(),
                           status == "failed");
  transcript.complete_tool(id, status == "completed", output_of(report));
  open_.erase(id);
}

AcpCall AcpCalls::asked(JsonView report, Transcript& transcript) {
  const std::string id = report["toolCallId"].text();
  const auto known = open_.find(id);
  AcpCall call = known == open_.end() ? AcpCall() : known->second;
  call.absorb(report);
  if (known != open_.end() && known->second.kind == call.kind) start(id, call, transcript);
  return call;
}

}  // namespace spoke::node
