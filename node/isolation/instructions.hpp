#pragma once

#include <string>
#include <vector>

#include "shared/os/files.hpp"

// An isolated provider loads no file by itself, so the project's instructions go into the prompt.
namespace spoke::node {

// Where they may be, from the top of the project down to the agent's subfolder.
std::vector<Path> instruction_files(const Path& subfolder);

class ProjectInstructions {
 public:
  // A copy of an earlier file, as a link to it gives, is left out. So is text past the limit.
  void add(const Path& name, std::string_view bytes);

  const std::string& text() const { return text_; }

 private:
  std::vector<std::string> seen_;
  std::string text_;
};

// Those of a directory that is no repository. It follows no link.
std::string instructions_in_folder(const Path& folder);

}  // namespace spoke::node
