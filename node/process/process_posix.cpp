#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <csignal>
#include <deque>

#include "node/process/keeper.hpp"
#include "node/process/process.hpp"
#include "shared/protocol/text.hpp"

namespace spoke::node {
namespace {

namespace asio = boost::asio;
using Descriptor = asio::posix::stream_descriptor;
using ErrorCode = boost::system::error_code;

// How long the pipes may stay open after the program, held by something that escaped the keeper.
constexpr Duration kPipeLinger = std::chrono::seconds(1);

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
  const pid_t child = ::fork();
  if (child == 0) {
    in_child({program.c_str(), arguments.data(), environment.data(), launch.directory.c_str()},
             failure.theirs.get());
  }
  int error = child < 0 ? errno : 0;
  failure.theirs.reset(-1);
  std::ignore = ::read(failure.ours.get(), &error, sizeof error);
  ::pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (error == 0) return child;
  if (child > 0) ::waitpid(child, nullptr, 0);
  errno = error;
  return file_error("start", program);
}

// A pipe with no writer left ends by itself, and may hold output that a busy loop has yet to read.
void close_if_held(Descriptor& pipe) {
  pollfd state{.fd = pipe.native_handle(), .events = POLLIN};
  ::poll(&state, 1, 0);
  if ((state.revents & POLLHUP) == 0) pipe.close();
}

// Pending reads keep this alive until the keeper has ended, so that it is always reaped.
class Child : public std::enable_shared_from_this<Child> {
 public:
  using Channels = std::array<Channel, 4>;

  Child(net::EventLoop& loop, pid_t keeper, Channels& channels, Process::Handlers handlers)
      : keeper_(keeper),
        handlers_(std::move(handlers)),
        input_(loop.context(), channels[0].ours.release()),
        out_{Descriptor(loop.context(), channels[1].ours.release())},
        err_{Descriptor(loop.context(), channels[2].ours.release())},
        lifeline_(loop.context(), channels[3].ours.release()),
        linger_(loop) {}

  void watch() {
    read(out_, handlers_.on_stdout);
    read(err_, handlers_.on_stderr);
    lifeline_.async_read_some(asio::buffer(&status_, sizeof status_),
                              [self = shared_from_this()](ErrorCode, std::size_t) {
                                ::waitpid(self->keeper_, nullptr, 0);
                                self->linger_.after(kPipeLinger, [&child = *self] {
                                  close_if_held(child.out_.pipe);
                                  close_if_held(child.err_.pipe);
                                });
                                self->one_ended();
                              });
  }

  void write(std::string bytes) {
    if (!input_.is_open() || bytes.empty()) return;
    unwritten_.push_back(std::move(bytes));
    if (unwritten_.size() == 1) write_next();
  }

  void close_input() {
    input_ends_ = true;
    if (unwritten_.empty()) input_.close();
  }

  void stop() { ::shutdown(lifeline_.native_handle(), SHUT_WR); }
  void abandon() { abandoned_ = true; }

 private:
  struct Output {
    Descriptor pipe;
    std::array<char, 16384> bytes{};
  };

  void read(Output& output, const std::function<void(std::string_view)>& handler) {
    output.pipe.async_read_some(
        asio::buffer(output.bytes),
        [self = shared_from_this(), &output, &handler](ErrorCode error, std::size_t size) {
          if (error) return self->one_ended();
          if (handler && !self->abandoned_) handler({output.bytes.data(), size});
          self->read(output, handler);
        });
  }

  void write_next() {
    input_.async_write_some(asio::buffer(unwritten_.front()) + written_,
                            [self = shared_from_this()](ErrorCode error, std::size_t size) {
                              self->on_written(error, size);
                            });
  }

  void on_written(ErrorCode error, std::size_t size) {
    if (error) return input_.close();
    written_ += size;
    if (written_ == unwritten_.front().size()) {
      unwritten_.pop_front();
      written_ = 0;
    }
    if (!unwritten_.empty()) return write_next();
    if (input_ends_) input_.close();
  }

  void one_ended() {
    if (--open_ > 0) return;
    input_.close();
    if (abandoned_ || !handlers_.on_exit) return;
    handlers_.on_exit(WIFEXITED(status_) ? Exit{.code = WEXITSTATUS(status_)}
                                         : Exit{.signal = WTERMSIG(status_)});
  }

  pid_t keeper_;
  Process::Handlers handlers_;
  Descriptor input_;
  Output out_;
  Output err_;
  Descriptor lifeline_;
  net::Timer linger_;
  std::deque<std::string> unwritten_;
  std::size_t written_ = 0;
  int status_ = SIGKILL;  // Stands if the keeper itself is killed.
  int open_ = 3;
  bool input_ends_ = false;
  bool abandoned_ = false;
};

class PosixProcess final : public Process {
 public:
  explicit PosixProcess(std::shared_ptr<Child> child) : child_(std::move(child)) {
    child_->watch();
  }

  ~PosixProcess() override {
    child_->abandon();
    child_->stop();
  }

  void write(std::string bytes) override { child_->write(std::move(bytes)); }
  void close_input() override { child_->close_input(); }
  void stop() override { child_->stop(); }

 private:
  std::shared_ptr<Child> child_;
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
  Child::Channels channels;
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
  return std::make_unique<PosixProcess>(
      std::make_shared<Child>(loop, keeper, channels, std::move(handlers)));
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
  return fail(Errc::not_found, fmt::format(is_path ? fmt::runtime("{} is not an executable file")
                                                   : fmt::runtime("there is no `{}` on PATH"),
                                           name));
}

}  // namespace spoke::node
