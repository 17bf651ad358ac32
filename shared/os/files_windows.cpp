#include <fmt/core.h>

#include <array>
#include <sstream>
#include <vector>

#include "shared/base/id.hpp"
#include "shared/os/files.hpp"
#include "shared/os/win32.hpp"

namespace spoke {
namespace {

using win32::Handle;
using win32::last_error;

// A file cannot be replaced while a reader or a virus scanner has it open.
constexpr int kMaxReplaceAttempts = 200;
constexpr DWORD kReplacePauseMs = 10;

bool write_all(HANDLE file, std::string_view bytes) {
  DWORD written = 0;
  return ::WriteFile(file, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) !=
             0 &&
         written == bytes.size();
}

bool replace(const Path& draft, const Path& path) {
  for (int attempt = 1;; ++attempt) {
    constexpr DWORD kFlags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH;
    if (::MoveFileExW(draft.c_str(), path.c_str(), kFlags) != 0) return true;
    const DWORD cause = ::GetLastError();
    const bool in_use = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
    if (!in_use || attempt == kMaxReplaceAttempts) return false;
    ::Sleep(kReplacePauseMs);
  }
}

// Empty if there is no such file.
std::vector<std::byte> security_of(const Path& path) {
  DWORD size = 0;
  ::GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> descriptor(size);
  if (::GetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) ==
      0) {
    descriptor.clear();
  }
  return descriptor;
}

}  // namespace

// A C++ stream would keep others from removing the file meanwhile.
Result<std::string> read_file(const Path& path) {
  const Handle file = win32::open_existing(path, GENERIC_READ);
  if (!file) return last_error("read", path);
  std::string contents;
  std::array<char, 65536> block{};
  DWORD size = 0;
  while (::ReadFile(file.get(), block.data(), block.size(), &size, nullptr) != 0) {
    if (size == 0) return contents;
    contents.append(block.data(), size);
  }
  return last_error("read", path);
}

Result<> write_file(const Path& path, std::string_view contents) {
  const Path draft = fmt::format("{}.{}", path.string(), new_id("draft"));
  auto old = security_of(path);
  SECURITY_ATTRIBUTES as_before{sizeof as_before, old.data(), FALSE};
  Handle file = win32::own(::CreateFileW(draft.c_str(), GENERIC_WRITE, 0,
                                         old.empty() ? win32::owner_only() : &as_before, CREATE_NEW,
                                         FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!file) return last_error("write", path);
  Result<> result;
  if (!write_all(file.get(), contents) || ::FlushFileBuffers(file.get()) == 0) {
    result = last_error("write", path);
  }
  file.reset();
  if (result && !replace(draft, path)) result = last_error("write", path);
  if (!result) ::DeleteFileW(draft.c_str());
  return result;
}

Result<> make_private_directory(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (!error && ::SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION,
                                   win32::owner_only()->lpSecurityDescriptor) == 0) {
    error.assign(static_cast<int>(::GetLastError()), std::system_category());
  }
  if (!error) return {};
  return fail(Errc::unavailable,
              fmt::format("cannot use the directory {}: {}", path.string(), error.message()));
}

Result<> make_private_file(const Path& path) {
  const Handle file = win32::own(::CreateFileW(
      path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
      win32::owner_only(), CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (file || ::GetLastError() == ERROR_FILE_EXISTS) return {};
  return last_error("create", path);
}

// The holder is whoever has the file open for writing. Windows cannot test that without taking it,
// nor say who has it, so the holder also writes its identity into the file.
Result<std::unique_ptr<FileLock>> FileLock::try_take(const Path& path) {
  Handle file =
      win32::own(::CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ, win32::owner_only(),
                               OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
  if (!file && ::GetLastError() == ERROR_SHARING_VIOLATION) return nullptr;
  if (!file) return last_error("open", path);
  const DWORD pid = ::GetCurrentProcessId();
  if (!write_all(file.get(), fmt::format("{} {}\n", pid, win32::start_time(pid).value_or(0)))) {
    return last_error("lock", path);
  }
  return std::make_unique<FileLock>(reinterpret_cast<std::intptr_t>(file.release()));
}

std::optional<std::int64_t> FileLock::holder(const Path& path) {
  std::istringstream signature(read_file(path).value_or(""));
  std::int64_t pid = 0;
  std::uint64_t started = 0;
  if (signature >> pid >> started && win32::start_time(pid) == started) return pid;
  return std::nullopt;
}

FileLock::~FileLock() {
  const Handle file(reinterpret_cast<HANDLE>(handle_));  // NOLINT(performance-no-int-to-ptr)
  ::SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
  ::SetEndOfFile(file.get());
}

}  // namespace spoke
