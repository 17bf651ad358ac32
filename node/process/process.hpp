#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "shared/api/limits.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/os/system.hpp"

namespace spoke::node {

struct Launch {
  std::vector<std::string> command;          // No shell reads it. The program is looked up on PATH.
  Path directory;                            // Ours, if empty.
  Environment environment;                   // All of it: nothing is inherited.
  Duration grace = std::chrono::seconds(2);  // Between being asked to stop and being killed.
};

struct Exit {
  std::optional<int> code;  // Absent if a signal ended it.
  int signal = 0;
};

// "exited with code 3" or "was ended by signal 9".
std::string describe(const Exit& exit);

// Whether something that a program started is still in a sandbox, or has outlived its parent, as a
// command in the background does. Only Linux can tell.
enum class Leftovers { none, some, unknown };

// A program and everything it starts. None of them outlives the program, this object or our own
// process, however that ends.
class Process {
 public:
  // Each is optional, is called from the loop and may destroy the Process.
  struct Handlers {
    std::function<void(std::string_view)> on_stdout;
    std::function<void(std::string_view)> on_stderr;
    std::function<void(const Exit&)> on_exit;  // Last, once all of them are gone.
  };

  static Result<std::unique_ptr<Process>> start(net::EventLoop& loop, const Launch& launch,
                                                Handlers handlers);

  // Stops it, and calls no handler again.
  virtual ~Process() = default;

  // Never waits. Input that the program does not read is dropped, and if it falls too far behind,
  // its input ends there.
  virtual void write(std::string bytes) = 0;
  virtual void close_input() = 0;
  virtual void stop() = 0;

  // While it is idle, whatever ends it kills it at once, so that it writes nothing on its way out.
  virtual void set_idle(bool idle) = 0;

  virtual Leftovers leftovers() const = 0;
};

struct Printed {
  std::optional<int> code;
  std::string out;
  std::string err;
};

struct RunOptions {
  std::string input;
  Duration time_limit = std::chrono::seconds(30);
  std::size_t most_bytes = 64 * kKiB;  // Of each output; the rest is dropped.
  std::stop_token stop;
};

// Blocks until the program has ended. It fails if the program had to be stopped.
Result<Printed> run_to_end(const Launch& launch, const RunOptions& options);

// The same for a quick command.
Result<Printed> run_briefly(const std::vector<std::string>& command,
                            const Environment& environment);

// Starts a program that outlives us, with its output appended to `log`.
Result<> start_detached(const Launch& launch, const Path& log);

// For a process that is about to exit. Its parent can then tell that its group is gone, without
// first having to reap it.
void leave_process_group();

// Puts a script at `path` in one step, for its owner alone to run. It is not synced.
Result<> write_program(const Path& path, std::string_view contents);

// As a shell in `launch.directory` would find it.
Result<Path> find_program(const Launch& launch);

Path own_program();

// The words as a person would type them into a POSIX shell.
std::string command_line(const std::vector<std::string>& words);

// Our parent, its parent and so on, as far as this system tells.
std::vector<std::int64_t> ancestor_pids();

}  // namespace spoke::node
