#pragma once

#include <string>

#include "shared/os/files.hpp"

namespace spoke::testing {

// A temporary directory, removed with everything in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const Path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

  // Makes the file and its directories, and returns its path.
  std::string write(const std::string& name, std::string_view contents) const;

  // Empty if there is no such file.
  std::string read(const std::string& name) const;

 private:
  Path path_;
};

}  // namespace spoke::testing
