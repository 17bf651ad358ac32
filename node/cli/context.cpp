#include "node/cli/context.hpp"

#include <utf8.h>

#include <array>

#include "node/process/process.hpp"
#include "shared/api/limits.hpp"
#include "shared/base/handle.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

// Far past any hub's limit on text, which is the one that people are told of.
constexpr std::int64_t kMostInputBytes = 16 * kMiB;

Result<std::string> read_input_as_text() {
  auto text = read_input(kMostInputBytes);
  if (!text && text.error().code == Errc::too_large) {
    text.error().hint = "a message holds " + format_bytes(InputLimits().text_bytes) + " by default";
  }
  SPOKE_CHECK(text);
  return utf8::starts_with_bom(text->begin(), text->end()) ? text->substr(sizeof utf8::bom) : text;
}

}  // namespace

Result<std::string> read_input(std::int64_t most_bytes) {
  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin)) {
    bytes.append(block.data(), size);
    if (std::ssize(bytes) <= most_bytes) continue;
    return fail(Errc::too_large, "the input is over the limit of " + format_bytes(most_bytes));
  }
  if (std::ferror(stdin) != 0) return file_error("read", "the standard input");
  return bytes;
}

// A run can unset its variables, but stays a descendant of its node.
Result<> require_owner() {
  const auto node = FileLock::holder(Home::from_environment().node_lock());
  if (!environment_variable("SPOKE_RUN_ID") && !(node && contains(ancestor_pids(), *node)))
    return {};
  return fail(Errc::forbidden, "only the machine's owner can do this; an agent's run cannot");
}

Result<std::string> read_text(const std::string& argument) {
  SPOKE_TRY(text, argument == "-" ? read_input_as_text() : argument);
  if (to_text(text) == text) return text;
  return fail(Errc::invalid_request, "the text is not valid UTF-8, or holds a NUL character",
              "convert it first, with `iconv -f UTF-16 -t UTF-8` or the like");
}

std::string default_handle() {
  const auto login = environment_variable("USER");
  return handle_from(login.value_or(environment_variable("USERNAME").value_or("")), "me");
}

}  // namespace spoke::node
