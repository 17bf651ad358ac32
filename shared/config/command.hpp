#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/error.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming): the library's name
class App;
}

namespace spoke {

inline constexpr int kExitFailed = 1;
inline constexpr int kExitUsage = 2;

// Takes an option's text, or says what is wrong with it.
using Setter = std::function<Result<>(const std::string& text)>;

// One command of a program. This keeps CLI11, which is slow to compile, in one source file.
// A name that starts with "--" is a flag; any other is a positional argument.
class Command {
 public:
  Command(const std::string& program, const std::string& help);

  Command add(const std::string& name, const std::string& help);

  Command& required(const std::string& name, std::string& value, const std::string& help);
  Command& option(const std::string& name, const std::string& placeholder, Setter set,
                  const std::string& help);
  Command& flag(const std::string& name, bool& value, const std::string& help);

  // Receives what follows "--", untouched.
  Command& trailing(std::vector<std::string>& words);

  // The heading under which the parent's help lists this command.
  Command& group(const std::string& heading);
  Command& examples(const std::string& text);
  Command& action(std::function<Result<>()> run);

  // Called with any failure, which is printed to stderr too.
  Command& on_failure(std::function<void(const Error&)> tell);

  // Parses, runs the chosen action and prints its failure. Returns the exit code.
  int run(int argc, const char* const* argv);

 private:
  struct Program;
  Command(std::shared_ptr<Program> program, CLI::App* app);

  std::shared_ptr<Program> program_;
  CLI::App* app_;
};

// The failure of an action whose arguments make no sense together: exit code 2.
Failure wrong_usage(std::string message);

}  // namespace spoke
