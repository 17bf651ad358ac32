#include "node/process/process.hpp"

#include <fmt/core.h>

#include "shared/protocol/limits.hpp"

namespace spoke::node {
namespace {

constexpr std::size_t kMaxPrintedBytes = 64 * kKiB;
constexpr Duration kBriefly = std::chrono::seconds(30);

}  // namespace

std::string describe(const Exit& exit) {
  return exit.code ? fmt::format("exited with code {}", *exit.code)
                   : fmt::format("was ended by signal {}", exit.signal);
}

Result<Printed> run_briefly(const std::vector<std::string>& command,
                            const Environment& environment) {
  net::EventLoop loop;
  Printed printed;
  bool ended = false;
  const auto collect = [](std::string& text) {
    return [&text](std::string_view bytes) {
      text += bytes.substr(0, kMaxPrintedBytes - text.size());
    };
  };
  const auto on_exit = [&](const Exit& exit) {
    printed.code = exit.code;
    ended = true;
  };
  SPOKE_TRY(process, Process::start(loop, {.command = command, .environment = environment},
                                    {collect(printed.out), collect(printed.err), on_exit}));
  process->close_input();
  if (loop.run_until([&] { return ended; }, kBriefly)) return printed;
  process->stop();
  loop.run_until([&] { return ended; }, kBriefly);
  return fail(Errc::unavailable, fmt::format("`{}` did not finish", command.front()));
}

}  // namespace spoke::node
