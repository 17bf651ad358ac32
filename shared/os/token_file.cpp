#include "shared/os/token_file.hpp"

#include <utf8.h>

#include "shared/base/text.hpp"

namespace spoke {

Result<std::string> read_token_file(const Path& path) {
  SPOKE_TRY(text, read_file(path));
  if (utf8::starts_with_bom(text.begin(), text.end())) text.erase(0, sizeof utf8::bom);
  return std::string(trim(text));
}

}  // namespace spoke
