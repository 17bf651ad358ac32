#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "shared/api/run_events.hpp"

namespace spoke::node {

// Makes well-formed run events from what a provider reports, however it repeats or omits things:
// text is valid and comes in bounded increments, and each call starts once and completes once.
// It throws std::length_error at a provider that would make it grow without end.
class Transcript {
 public:
  explicit Transcript(std::function<void(RunEvent)> emit) : emit_(std::move(emit)) {}

  // The answer is all of the agent's messages, with a blank line between them.
  void say(std::string_view piece);
  void end_message();

  // Takes the whole message so far, and reports what is new.
  void show_message(std::string_view whole);

  // Ends the message, with the provider's last word on what it was.
  void settle_message(std::string_view whole);

  bool is_silent() const { return answer_.empty(); }

  void start_tool(const std::string& id, std::string_view name, std::string_view input);
  void complete_tool(const std::string& id, bool ok, std::string_view output);

  void start_exec(const std::string& id, std::string_view command);
  bool is_exec(const std::string& id) const { return execs_.contains(id); }
  void add_output(const std::string& id, std::string_view piece);

  // Takes everything that the command has printed so far, and reports what is new.
  void show_output(const std::string& id, std::string_view snapshot);
  void complete_exec(const std::string& id, std::optional<std::int64_t> exit_code, bool failed);

  // Completes, as failed, the calls that the provider left open.
  void close();

 private:
  void append(const std::string& text);
  void make_room_for_call();

  std::function<void(RunEvent)> emit_;
  std::string answer_;
  std::size_t settled_ = 0;  // How much of the answer is from messages that have ended.
  std::set<std::string> tools_;
  std::map<std::string, std::string> execs_;  // The end of each one's output so far.
};

}  // namespace spoke::node
