#include <winsock2.h>
#include <ws2tcpip.h>

// These need Winsock's headers before them.
#include <io.h>
#include <iphlpapi.h>

#include <array>

#include "shared/os/system.hpp"
#include "shared/os/win32.hpp"

namespace spoke {

std::optional<std::string> environment_variable(const std::string& name) {
  const std::wstring wide_name = win32::widen(name);
  std::wstring value(::GetEnvironmentVariableW(wide_name.c_str(), nullptr, 0), L'\0');
  value.resize(
      ::GetEnvironmentVariableW(wide_name.c_str(), value.data(), static_cast<DWORD>(value.size())));
  if (value.empty()) return std::nullopt;
  return win32::narrow(value);
}

// Windows ignores the case of names, and usually spells PATH as "Path".
Environment current_environment() {
  Environment variables;
  wchar_t* const block = ::GetEnvironmentStringsW();
  for (std::wstring_view entry = block; !entry.empty(); entry = entry.data() + entry.size() + 1) {
    const auto equals = entry.find(L'=');
    if (equals == 0) continue;  // cmd.exe's note of a drive's directory.
    std::wstring name(entry.substr(0, equals));
    ::CharUpperW(name.data());
    variables.emplace(win32::narrow(name), win32::narrow(entry.substr(equals + 1)));
  }
  ::FreeEnvironmentStringsW(block);
  return variables;
}

std::string spoke_version() {
  return SPOKE_VERSION;
}

std::int64_t process_id() {
  return ::GetCurrentProcessId();
}

std::string host_name() {
  std::array<wchar_t, 256> name{};
  DWORD size = name.size();
  ::GetComputerNameExW(ComputerNameDnsHostname, name.data(), &size);
  return win32::narrow(name.data());
}

Path user_home_directory() {
  return environment_variable("USERPROFILE").value_or(".");
}

Path user_data_directory() {
  const auto local = environment_variable("LOCALAPPDATA");
  return local ? Path(*local) : user_home_directory() / "AppData" / "Local";
}

// _isatty also holds for NUL.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return ::GetConsoleMode(reinterpret_cast<HANDLE>(::_get_osfhandle(::_fileno(stream))), &mode) !=
         0;
}

std::vector<std::string> network_addresses() {
  std::vector<std::string> addresses;
  ULONG size = 0;
  ::GetAdaptersAddresses(AF_INET, 0, nullptr, nullptr, &size);
  std::vector<IP_ADAPTER_ADDRESSES> all(size / sizeof(IP_ADAPTER_ADDRESSES) + 1);
  if (::GetAdaptersAddresses(AF_INET, 0, nullptr, all.data(), &size) != NO_ERROR) return addresses;
  for (const auto* adapter = all.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK || adapter->OperStatus != IfOperStatusUp) {
      continue;
    }
    for (const auto* each = adapter->FirstUnicastAddress; each != nullptr; each = each->Next) {
      std::array<char, INET_ADDRSTRLEN> text{};
      auto* const address = reinterpret_cast<sockaddr_in*>(each->Address.lpSockaddr);
      addresses.emplace_back(::inet_ntop(AF_INET, &address->sin_addr, text.data(), text.size()));
    }
  }
  return addresses;
}

// Windows has neither SIGPIPE nor a limit on sockets.
void prepare_to_serve() {}

Result<> sync_disk(const Path& /*directory*/) {
  return {};
}

// Windows has no umask: a new file takes its rules from its directory.
void keep_new_files_private() {}

}  // namespace spoke
