#include "node/cli/keyboard.hpp"

#include "shared/base/text.hpp"

namespace spoke::node {

bool confirm(const std::string& question) {
  show_prompt(question + " [y/N] ");
  const std::string reply = lower_ascii(trim(read_typed_line().value_or("")));
  return reply == "y" || reply == "yes";
}

}  // namespace spoke::node
