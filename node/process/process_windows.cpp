#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/windows/object_handle.hpp>

#include "node/process/child.hpp"
#include "node/process/command_line.hpp"
#include "shared/crypto/secret.hpp"
#include "shared/os/win32.hpp"

namespace spoke::node {
namespace {

namespace asio = boost::asio;
using win32::Handle;
using win32::last_error;

constexpr DWORD kPipeBytes = 65536;
constexpr UINT kKilled = 137;  // What a POSIX shell reports for SIGKILL.
constexpr Duration kPoll = std::chrono::milliseconds(5);
constexpr Duration kKillLimit = std::chrono::seconds(10);

Handle open_inheritable(const Path& path, DWORD access, DWORD disposition) {
  SECURITY_ATTRIBUTES attributes = *win32::owner_only();
  attributes.bInheritHandle = TRUE;
  return win32::own(::CreateFileW(path.c_str(), access | FILE_READ_ATTRIBUTES | SYNCHRONIZE,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                  &attributes, disposition, 0, nullptr));
}

// Our end must be asynchronous and the program's must not, which only a named pipe allows.
struct Channel {
  enum class Flow { to_child, from_child };

  bool open(Flow flow) {
    const bool outward = flow == Flow::to_child;
    const Path name = R"(\\.\pipe\)" + new_secret("spoke");
    ours = win32::own(::CreateNamedPipeW(name.c_str(),
                                         (outward ? PIPE_ACCESS_OUTBOUND : PIPE_ACCESS_INBOUND) |
                                             FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                         PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes,
                                         kPipeBytes, 0, win32::owner_only()));
    if (!ours) return false;
    theirs = open_inheritable(name, outward ? GENERIC_READ | FILE_WRITE_ATTRIBUTES : GENERIC_WRITE,
                              OPEN_EXISTING);
    return theirs != nullptr;
  }

  Handle ours;
  Handle theirs;
};

// What CreateProcess takes.
struct Image {
  Path program;
  std::wstring line;
  std::wstring environment;
  Path directory;
};

Result<Image> image_of(const Launch& launch) {
  SPOKE_TRY(program, find_program(launch));
  std::vector<std::string> words = launch.command;
  words.front() = program.string();
  Environment environment = launch.environment;
  // Without this, a shim that calls `node` would run a node.cmd that an agent wrote in its
  // directory.
  environment["NoDefaultCurrentDirectoryInExePath"] = "1";
  std::string line = windows_command_line(words);
  if (is_batch_file(words.front())) {
    SPOKE_TRY(batch_line, batch_command_line(words));
    line = batch_line;
    std::array<wchar_t, MAX_PATH> system{};
    ::GetSystemDirectoryW(system.data(), system.size());
    program = Path(system.data()) / "cmd.exe";
  }
  return Image{program, win32::widen(line), win32::widen(environment_block(environment)),
               std::filesystem::absolute(launch.directory.empty() ? "." : launch.directory)};
}

struct Started {
  Handle process;
  Handle thread;
};

// The program inherits these three handles and no other. In a group of its own, it does not hear
// the Ctrl-C that is meant for us.
Result<Started> spawn(Image image, std::array<HANDLE, 3> streams, DWORD flags) {
  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> storage(size);
  STARTUPINFOEXW startup{{.cb = sizeof startup,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = streams[0],
                          .hStdOutput = streams[1],
                          .hStdError = streams[2]},
                         reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
  if (::InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size) == 0) {
    return last_error("start", image.program);
  }
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&::DeleteProcThreadAttributeList)>
      list(startup.lpAttributeList, ::DeleteProcThreadAttributeList);
  flags |= CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION started{};
  if (::UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                  sizeof streams, nullptr, nullptr) == 0 ||
      ::CreateProcessW(image.program.c_str(), image.line.data(), nullptr, nullptr, TRUE, flags,
                       image.environment.data(), image.directory.c_str(), &startup.StartupInfo,
                       &started) == 0) {
    return last_error("start", image.program);
  }
  return Started{Handle(started.hProcess), Handle(started.hThread)};
}

// Windows ends a job's processes when its one handle closes, as happens if we die.
Result<Handle> new_job() {
  Handle job(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!job || ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                        sizeof limits) == 0) {
    return last_error("make", "a job object");
  }
  return job;
}

bool may_leave_job() {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  ::QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &limits, sizeof limits,
                              nullptr);
  return (limits.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_BREAKAWAY_OK) != 0;
}

class JobChild final : public Child {
 public:
  using Channels = std::array<Channel, 3>;

  JobChild(net::EventLoop& loop, Handle job, Handle head, Channels& channels, Duration grace,
           Process::Handlers handlers)
      : Child(loop,
              {channels[0].ours.release(), channels[1].ours.release(), channels[2].ours.release()},
              std::move(handlers)),
        job_(std::move(job)),
        head_(loop.context(), head.release()),
        grace_(grace),
        deadline_(loop),
        poll_(loop.context()) {}

 private:
  void await_end() override {
    head_.async_wait([this, self = shared_from_this()](auto) {
      if (!std::exchange(stopping_, true)) kill();
      await_the_rest(grace_ + kKillLimit);
    });
  }

  void await_the_rest(Duration patience) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
    ::QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &count,
                                sizeof count, nullptr);
    if (count.ActiveProcesses == 0 || patience <= Duration(0)) {
      DWORD code = kKilled;
      ::GetExitCodeProcess(head_.native_handle(), &code);
      return ended({.code = static_cast<int>(code)});
    }
    poll_.expires_after(kPoll);
    poll_.async_wait(
        [this, patience, self = shared_from_this()](auto) { await_the_rest(patience - kPoll); });
  }

  // Ctrl-Break is the one request to stop that Windows can send to a group, if it has our console.
  void stop() override {
    if (std::exchange(stopping_, true)) return;
    const DWORD group = ::GetProcessId(head_.native_handle());
    if (idle_ || ::GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, group) == 0) return kill();
    deadline_.after(grace_, [this] { kill(); });
  }

  void set_idle(bool idle) override { idle_ = idle; }
  Leftovers leftovers() const override { return Leftovers::unknown; }

  bool has_writer(Pipe pipe) const override {
    DWORD unread = 0;
    return ::PeekNamedPipe(pipe, nullptr, 0, nullptr, &unread, nullptr) != 0 && unread == 0;
  }

  void kill() { ::TerminateJobObject(job_.get(), kKilled); }

  Handle job_;
  asio::windows::object_handle head_;
  Duration grace_;
  net::Timer deadline_;
  asio::steady_timer poll_;
  bool stopping_ = false;
  bool idle_ = false;
};

}  // namespace

// It starts suspended, so that it is in the job before it can start anything itself.
Result<std::unique_ptr<Process>> Process::start(net::EventLoop& loop, const Launch& launch,
                                                Handlers handlers) {
  using Flow = Channel::Flow;
  SPOKE_TRY(image, image_of(launch));
  JobChild::Channels channels;
  auto& [in, out, err] = channels;
  if (!in.open(Flow::to_child) || !out.open(Flow::from_child) || !err.open(Flow::from_child)) {
    return last_error("open", "a pipe");
  }
  SPOKE_TRY(job, new_job());
  // With no console of ours to share, each program would open a window.
  const DWORD console = ::GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0;
  SPOKE_TRY(started, spawn(image, {in.theirs.get(), out.theirs.get(), err.theirs.get()},
                           CREATE_SUSPENDED | console));
  if (::AssignProcessToJobObject(job.get(), started.process.get()) == 0) {
    const Failure failure = last_error("start", image.program);
    ::TerminateProcess(started.process.get(), kKilled);
    return failure;
  }
  ::ResumeThread(started.thread.get());
  return std::make_shared<JobChild>(loop, std::move(job), std::move(started.process), channels,
                                    launch.grace, std::move(handlers))
      ->run();
}

// It gets a hidden console of its own, which outlives ours and serves the programs that it starts.
Result<> start_detached(const Launch& launch, const Path& log) {
  SPOKE_TRY(image, image_of(launch));
  const Handle nothing = open_inheritable("NUL", GENERIC_READ, OPEN_EXISTING);
  const Handle out = open_inheritable(log, FILE_APPEND_DATA, OPEN_ALWAYS);
  const Handle err = open_inheritable(log, FILE_APPEND_DATA, OPEN_ALWAYS);
  if (!out || !err) return last_error("write", log);
  SPOKE_CHECK(spawn(image, {nothing.get(), out.get(), err.get()},
                    CREATE_NO_WINDOW | (may_leave_job() ? CREATE_BREAKAWAY_FROM_JOB : 0)));
  return {};
}

}  // namespace spoke::node
