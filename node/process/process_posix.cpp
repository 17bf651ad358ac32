#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <csignal>

#include "node/process/child.hpp"
#include "node/process/keeper.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

namespace asio = boost::asio;

class OwnedDescriptor {
 public:
  OwnedDescriptor() = default;
  OwnedDescriptor(const OwnedDescriptor&) = delete;
  OwnedDescriptor& operator=(const OwnedDescriptor&) = delete;
  ~OwnedDescriptor() { reset(-1); }

  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }
  void reset(int number) {
    if (number_ >= 0) ::close(number_);
    number_ = number;
  }

 private:
  int number_ = -1;
};

// The two ends of a pipe or socket pair.
struct Channel {
  enum class Flow { to_child, from_child, both };

  bool open(Flow flow) {
    std::array<int, 2> ends{-1, -1};
    const int status = flow == Flow::both ? ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data())
                                          : ::pipe(ends.data());
    if (flow == Flow::to_child) std::swap(ends[0], ends[1]);
    ours.reset(ends[0]);
    theirs.reset(ends[1]);
    return status == 0;
  }

  OwnedDescriptor ours;
  OwnedDescriptor theirs;
};

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (auto& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// The program itself has been found, so the system's "no such file" would mislead.
Failure cannot_start(const std::string& name, int error) {
  const auto because = [&](Errc code, const char* cause) {
    return fail(code, fmt::format("cannot start {}: {}", name, cause));
  };
  if (error == ENOENT) {
    return because(Errc::not_found, "its #! line names a missing program, or ends in CRLF");
  }
  if (error == ENOEXEC) {
    return because(Errc::unavailable,
                   "it is no program; a script needs a first line such as #!/bin/sh");
  }
  errno = error;
  return file_error("start", name);
}

// Forks, runs `in_child` there, and returns once the program has replaced it or has failed to.
Result<pid_t> spawn(const Launch& launch,
                    const std::function<void(const Image&, int start_failure)>& in_child) {
  SPOKE_TRY(program, find_program(launch));
  std::vector<std::string> command = launch.command;
  std::vector<std::string> variables;
  variables.reserve(launch.environment.size());
  for (const auto& [name, value] : launch.environment) {
    variables.push_back(fmt::format("{}={}", name, value));
  }
  const auto arguments = pointers_to(command);
  const auto environment = pointers_to(variables);
  Channel failure;
  if (!failure.open(Channel::Flow::from_child)) return file_error("start", program);

  // The child must never run one of our signal handlers.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  ::pthread_sigmask(SIG_SETMASK, &all, &before);
  std::unique_lock forking(fork_mutex());
  const pid_t child = ::fork();
  if (child == 0) {
    in_child({program.c_str(), arguments.data(), environment.data(), launch.directory.c_str()},
             failure.theirs.get());
  }
  int error = child < 0 ? errno : 0;
  forking.unlock();
  failure.theirs.reset(-1);
  std::ignore = ::read(failure.ours.get(), &error, sizeof error);
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (error == 0) return child;
  if (child > 0) ::waitpid(child, nullptr, 0);
  return cannot_start(launch.command.front(), error);
}

class KeptChild final : public Child {
 public:
  using Channels = std::array<Channel, 4>;

  KeptChild(net::EventLoop& loop, pid_t keeper, Channels& channels, Process::Handlers handlers)
      : Child(loop,
              {channels[0].ours.release(), channels[1].ours.release(), channels[2].ours.release()},
              std::move(handlers)),
        keeper_(keeper),
        lifeline_(loop.context(), channels[3].ours.release()) {}

 private:
  void await_end() override {
    lifeline_.async_read_some(asio::buffer(&status_, sizeof status_),
                              [this, self = shared_from_this()](auto, std::size_t) {
                                ::waitpid(keeper_, nullptr, 0);
                                ended(WIFEXITED(status_) ? Exit{.code = WEXITSTATUS(status_)}
                                                         : Exit{.signal = WTERMSIG(status_)});
                              });
  }

  void stop() override { ::shutdown(lifeline_.native_handle(), SHUT_WR); }

  void set_idle(bool idle) override {
    std::ignore = ::write(lifeline_.native_handle(), &idle, sizeof idle);
  }

  Leftovers leftovers() const override { return leftovers_of(keeper_); }

  bool has_writer(Pipe pipe) const override {
    pollfd state{.fd = pipe, .events = POLLIN};
    ::poll(&state, 1, 0);
    return (state.revents & POLLHUP) == 0;
  }

  pid_t keeper_;
  asio::posix::stream_descriptor lifeline_;
  int status_ = SIGKILL;  // Reported if the keeper itself is killed.
};

bool is_program(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

}  // namespace

Result<std::unique_ptr<Process>> Process::start(net::EventLoop& loop, const Launch& launch,
                                                Handlers handlers) {
  using Flow = Channel::Flow;
  std::signal(SIGPIPE, SIG_IGN);
  KeptChild::Channels channels;
  auto& [in, out, err, lifeline] = channels;
  if (!in.open(Flow::to_child) || !out.open(Flow::from_child) || !err.open(Flow::from_child) ||
      !lifeline.open(Flow::both)) {
    return file_error("open", "a pipe");
  }
  Descriptors theirs{in.theirs.get(), out.theirs.get(), err.theirs.get(), -1,
                     lifeline.theirs.get()};
  SPOKE_TRY(keeper, spawn(launch, [&](const Image& image, int start_failure) {
              theirs[3] = start_failure;
              keep(image, theirs, launch.grace);
            }));
  return std::make_shared<KeptChild>(loop, keeper, channels, std::move(handlers))->run();
}

Result<> start_detached(const Launch& launch, const Path& log) {
  OwnedDescriptor nothing;
  OwnedDescriptor output;
  nothing.reset(::open("/dev/null", O_RDONLY));
  output.reset(::open(log.c_str(), O_WRONLY | O_CREAT | O_APPEND, S_IRUSR | S_IWUSR));
  if (output.get() < 0) return file_error("write", log);
  SPOKE_TRY(starter, spawn(launch, [&](const Image& image, int start_failure) {
              detach(image,
                     {nothing.get(), output.get(), output.get(), start_failure, nothing.get()});
            }));
  ::waitpid(starter, nullptr, 0);
  return {};
}

void leave_process_group() {
  ::setpgid(0, ::getpgid(::getppid()));
}

Result<Path> find_program(const Launch& launch) {
  if (launch.command.empty()) return fail(Errc::invalid_request, "there is no program to run");
  const Path directory = launch.directory.empty() ? "." : launch.directory;
  if (std::error_code ignored; !std::filesystem::is_directory(directory, ignored)) {
    return fail(Errc::not_found, fmt::format("there is no directory {}", directory.string()));
  }
  const std::string& name = launch.command.front();
  const bool is_path = name.find('/') != std::string::npos;
  const auto path = launch.environment.find("PATH");
  const std::string places = path == launch.environment.end() ? "/usr/bin:/bin" : path->second;
  for (const auto& place : split(is_path ? "." : places, ":")) {
    if (const Path candidate = directory / place / name; is_program(candidate)) {
      return std::filesystem::absolute(candidate);
    }
  }
  if (is_path) return fail(Errc::not_found, fmt::format("{} is not an executable file", name));
  return fail(Errc::not_found, fmt::format("there is no `{}` on PATH", name),
              "write ./NAME for a file in its directory, and sh -c '...' for a shell's line");
}

}  // namespace spoke::node
