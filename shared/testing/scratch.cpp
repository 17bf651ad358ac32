#include "shared/testing/scratch.hpp"

#include "shared/base/id.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

Scratch::Scratch() : path_(std::filesystem::temp_directory_path() / new_id("spoke")) {
  must(make_private_directory(path_));
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
  const Path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  must(write_file(file, contents));
  return file;
}

std::string Scratch::read(const std::string& name) const {
  return read_file(path_ / name).value_or("");
}

}  // namespace spoke::testing
