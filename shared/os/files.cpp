#include "shared/os/files.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <sstream>

namespace spoke {

Failure file_error(std::string_view verb, const Path& path) {
  const std::error_code error(errno, std::generic_category());
  return fail(error == std::errc::no_such_file_or_directory ? Errc::not_found : Errc::unavailable,
              fmt::format("cannot {} {}: {}", verb, path.string(), error.message()));
}

Result<std::string> read_file(const Path& path) {
  std::ifstream in(path, std::ios::binary);
  in.peek();  // A directory opens, and fails only here.
  if (in.fail()) return file_error("read", path);
  std::ostringstream contents;
  contents << in.rdbuf();
  return contents.str();
}

Result<> make_private_directory(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (!error) std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
  if (!error) return {};
  return fail(Errc::unavailable,
              fmt::format("cannot use the directory {}: {}", path.string(), error.message()));
}

}  // namespace spoke
