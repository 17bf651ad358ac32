#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "shared/base/error.hpp"

namespace spoke {

using Path = std::filesystem::path;

// "cannot VERB PATH: the system's reason", from errno.
Failure file_error(std::string_view verb, const Path& path);

Result<std::string> read_file(const Path& path);

// Replaces the file in one step. A new file is readable by its owner alone.
Result<> write_file(const Path& path, std::string_view contents);

// Makes the directory if need be, and closes it to other users.
Result<> make_private_directory(const Path& path);

// Makes an empty file, readable by its owner alone, unless there is one.
Result<> make_private_file(const Path& path);

// Held until destroyed, or until the process ends in any way.
class FileLock {
 public:
  // Null if another process holds it.
  static Result<std::unique_ptr<FileLock>> try_take(const Path& path);
  static bool is_held(const Path& path) { return holder(path).has_value(); }
  static std::optional<std::int64_t> holder(const Path& path);  // Its process id.

  explicit FileLock(std::intptr_t handle) : handle_(handle) {}
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  std::intptr_t handle_;
};

}  // namespace spoke
