#include "shared/api/artifacts.hpp"
#include "shared/base/romanise.hpp"
#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

// The name that an uploader gives a file.
namespace spoke {
namespace {

using testing::require;

void check(std::string_view input) {
  const std::string name = to_text(input);
  require(is_utf8(romanise(name)), "spelling out letters leaves text");
  const std::string safe = safe_file_name(name);
  require(!safe.empty() && safe != "." && safe != ".." && safe.size() <= 255, "it names a file");
  require(is_utf8(safe) && printable_line(safe) == safe && !safe.starts_with('-') &&
              safe.find_first_of(R"( !"#$%&'*()+,/:;<=>?@[\]^`{|}~)") == std::string::npos,
          "it is plain to any shell and file system");
}

}  // namespace
}  // namespace spoke

SPOKE_FUZZ(spoke::check)
