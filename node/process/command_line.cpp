#include "node/process/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxBatchLine = 8000;  // cmd.exe takes 8191, and a shim adds its own.
constexpr std::array<std::string_view, 4> kRunnable{".com", ".exe", ".bat", ".cmd"};

bool is_runnable(std::string_view name) {
  const std::string lower = lower_ascii(name);
  return std::ranges::any_of(kRunnable, [&](std::string_view end) { return lower.ends_with(end); });
}

// Backslashes are special only before a quotation mark, where each must be doubled.
std::string in_quotes(std::string_view word, std::string_view quotation_mark) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    c == '"' ? text.append(backslashes, '\\').append(quotation_mark) : text += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\').append("\"");
}

bool is_plain_to_cmd(std::string_view word) {
  constexpr std::string_view kHarmless = "-_./:\\";
  return !word.empty() && std::ranges::all_of(word, [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           kHarmless.find(c) != std::string_view::npos;
  });
}

// cmd.exe expands %NAME% even inside quotes, and ends the command at a line break.
bool defeats_quotes(char c) {
  return c == '%' || (static_cast<unsigned char>(c) < ' ' && c != '\t');
}

Failure unfit_for_batch(const std::string& file, std::string_view what) {
  return fail(Errc::invalid_request,
              fmt::format("{} is a batch file, and cmd.exe cannot be given {}", file, what),
              "name the program that it starts instead, such as node and its script");
}

}  // namespace

std::string windows_command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    // Programs from Cygwin and Git for Windows also act on these when they are bare.
    const bool plain = !word.empty() && word.find_first_of(" \t\n\v\r\"'*?[{") == std::string::npos;
    line += plain ? word : in_quotes(word, R"(\")");
  }
  return line;
}

bool is_batch_file(std::string_view name) {
  const std::string lower = lower_ascii(name);
  return lower.ends_with(".bat") || lower.ends_with(".cmd");
}

// cmd.exe knows no \" and counts quotation marks. A doubled one leaves it inside the quotes, both
// here and when the file passes %* on, and the program at the end reads it as one.
Result<std::string> batch_command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (std::ranges::any_of(word, defeats_quotes)) {
      return unfit_for_batch(words.front(), "a % or a line break in a path or an argument");
    }
    const bool plain = !line.empty() && is_plain_to_cmd(word);
    if (!line.empty()) line += ' ';
    line += plain ? word : in_quotes(word, R"("")");
  }
  if (line.size() > kMaxBatchLine) {
    return unfit_for_batch(words.front(), fmt::format("over {} bytes", kMaxBatchLine));
  }
  // No AutoRun commands, no !NAME!, and only the outermost quotes are taken off.
  return fmt::format(R"(cmd.exe /d /e:on /v:off /s /c "{}")", line);
}

// npm leaves a POSIX script with the bare name beside each batch file.
std::vector<std::string> program_file_names(const std::string& name, std::string_view extensions) {
  if (is_runnable(name)) return {name};
  std::vector<std::string> names;
  for (const auto& end : split(extensions.empty() ? ".COM;.EXE;.BAT;.CMD" : extensions, "; ")) {
    if (is_runnable(end)) names.push_back(name + lower_ascii(end));
  }
  return names;
}

std::string environment_block(const Environment& environment) {
  Environment sorted;
  for (const auto& [name, value] : environment) {
    std::string key = name;
    for (char& c : key) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    // Inherited names are in capitals and come first, so one that was set on purpose wins.
    sorted[key] = fmt::format("{}={}", name, value.substr(0, value.find('\0')));
  }
  std::string block;
  for (const auto& [key, entry] : sorted) block.append(entry).push_back('\0');
  return block;
}

}  // namespace spoke::node
