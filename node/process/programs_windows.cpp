#include <fmt/core.h>

#include "node/process/command_line.hpp"
#include "node/process/process.hpp"
#include "shared/base/text.hpp"
#include "shared/os/win32.hpp"

// This needs windows.h before it.
#include <tlhelp32.h>

namespace spoke::node {
namespace {

constexpr DWORD kMaxPath = 32768;

std::string value_of(const Environment& environment, const std::string& name) {
  const auto found = environment.find(name);
  return found == environment.end() ? "" : found->second;
}

// std::filesystem cannot examine the aliases through which the Store installs programs.
bool is_file(const Path& path) {
  const DWORD attributes = ::GetFileAttributesW(path.c_str());
  return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
}

std::map<std::int64_t, std::int64_t> parents_of_all() {
  std::map<std::int64_t, std::int64_t> parents;
  const win32::Handle snapshot = win32::own(::CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  PROCESSENTRY32W entry{.dwSize = sizeof entry};
  for (BOOL more = ::Process32FirstW(snapshot.get(), &entry); more != 0;
       more = ::Process32NextW(snapshot.get(), &entry)) {
    parents[entry.th32ProcessID] = entry.th32ParentProcessID;
  }
  return parents;
}

}  // namespace

// Unlike cmd.exe, this never looks in the directory itself, which an agent may write to.
Result<Path> find_program(const Launch& launch) {
  if (launch.command.empty()) return fail(Errc::invalid_request, "there is no program to run");
  const Path directory = launch.directory.empty() ? "." : launch.directory;
  if (std::error_code ignored; !std::filesystem::is_directory(directory, ignored)) {
    return fail(Errc::not_found, fmt::format("there is no directory {}", directory.string()));
  }
  const std::string& name = launch.command.front();
  const bool is_path = name.find_first_of("/\\:") != std::string::npos;
  const auto files = program_file_names(name, value_of(launch.environment, "PATHEXT"));
  for (const auto& place : split(is_path ? "." : value_of(launch.environment, "PATH"), ";")) {
    for (const std::string& file : files) {
      if (const Path candidate = directory / trim(place, "\"") / file; is_file(candidate)) {
        return std::filesystem::absolute(candidate).make_preferred();
      }
    }
  }
  return fail(Errc::not_found, fmt::format(is_path ? fmt::runtime("{} is not an executable file")
                                                   : fmt::runtime("there is no `{}` on PATH"),
                                           name));
}

Path own_program() {
  std::wstring path(kMaxPath, L'\0');
  path.resize(::GetModuleFileNameW(nullptr, path.data(), kMaxPath));
  return path;
}

void leave_process_group() {}

// A process keeps its parent's id after that has ended, and a younger process may be given it.
std::vector<std::int64_t> ancestor_pids() {
  auto parents = parents_of_all();
  std::vector<std::int64_t> ancestors;
  std::int64_t process = process_id();
  while (const auto entry = parents.extract(process)) {
    const auto started = win32::start_time(entry.mapped());
    if (!started || started > win32::start_time(process)) break;
    process = ancestors.emplace_back(entry.mapped());
  }
  return ancestors;
}

}  // namespace spoke::node
