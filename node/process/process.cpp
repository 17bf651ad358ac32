#include "node/process/process.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <fstream>

#include "node/process/child.hpp"
#include "shared/base/id.hpp"

namespace spoke::node {
namespace {

std::string quoted(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./:=@%+,").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return text + "'";
}

}  // namespace

std::string describe(const Exit& exit) {
  return exit.code ? fmt::format("exited with code {}", *exit.code)
                   : fmt::format("was ended by signal {}", exit.signal);
}

std::mutex& fork_mutex() {
  static std::mutex mutex;
  return mutex;
}

Result<> write_program(const Path& path, std::string_view contents) {
  const Path draft = path.parent_path() / new_id("draft");
  {
    const std::scoped_lock no_forks(fork_mutex());
    std::ofstream file(draft, std::ios::binary);
    if (!file) return file_error("write", path);
    std::filesystem::permissions(draft, std::filesystem::perms::owner_all);
    if (!(file << contents << std::flush)) return file_error("write", path);
  }
  std::filesystem::rename(draft, path);
  return {};
}

Result<Printed> run_to_end(const Launch& launch, const RunOptions& options) {
  net::EventLoop loop;
  Printed printed;
  bool ended = false;
  const auto collect = [&options](std::string& text) {
    return
        [&](std::string_view bytes) { text += bytes.substr(0, options.most_bytes - text.size()); };
  };
  const auto on_exit = [&](const Exit& exit) {
    printed.code = exit.code;
    ended = true;
  };
  SPOKE_TRY(process,
            Process::start(loop, launch, {collect(printed.out), collect(printed.err), on_exit}));
  process->write(options.input);
  process->close_input();
  const std::stop_callback wake(options.stop, [&loop] { loop.post([] {}); });
  loop.run_until([&] { return ended || options.stop.stop_requested(); }, options.time_limit);
  if (ended) return printed;
  process->stop();
  loop.run_until([&] { return ended; }, RunOptions().time_limit);
  return fail(Errc::unavailable, fmt::format("`{}` did not finish", launch.command.front()));
}

Result<Printed> run_briefly(const std::vector<std::string>& command,
                            const Environment& environment) {
  return run_to_end({.command = command, .environment = environment}, {});
}

std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const auto& word : words) line += (line.empty() ? "" : " ") + quoted(word);
  return line;
}

}  // namespace spoke::node
