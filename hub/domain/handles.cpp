#include "hub/domain/handles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "shared/base/handle.hpp"
#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestChannelName = 64;
constexpr std::size_t kShortestChannelId = 34;

Result<std::string> clean_name(std::string_view text, std::string_view what, std::size_t longest) {
  std::string name = lookup_name(text);
  if (!name.empty() && name.size() <= longest && std::ranges::all_of(name, is_handle_character)) {
    return name;
  }
  return fail(
      Errc::invalid_request,
      fmt::format("`name` must be {} of 1 to {} characters from a-z 0-9 - _", what, longest));
}

}  // namespace

std::string lookup_name(std::string_view text) {
  text = trim(text);
  if (text.starts_with('#') || text.starts_with('@')) text.remove_prefix(1);
  return lower_ascii(text);
}

Result<std::string> clean_handle(std::string_view text) {
  SPOKE_TRY(handle, clean_name(text, "a handle", kLongestHandle));
  if (handle != kEveryone && handle != kSystemHandle) return handle;
  return fail(Errc::invalid_request, fmt::format("the handle `{}` is reserved", handle),
              "choose another name");
}

// A public channel named as an id would get the messages that were meant for that id.
Result<std::string> clean_channel_name(std::string_view text) {
  SPOKE_TRY(name, clean_name(text, "a channel name", kLongestChannelName));
  const bool has_prefix = name.starts_with("dm_") || name.starts_with("channel_");
  if (!has_prefix || name.size() < kShortestChannelId) return name;
  return fail(Errc::invalid_request, "`name` must not look like a channel's id");
}

Result<std::string> clean_workspace_name(std::string_view text) {
  return clean_name(text, "a workspace name", kLongestHandle);
}

std::string project_channel_name(std::string_view project) {
  return "project-" + handle_from(project, "unnamed");
}

Failure handle_taken(const std::string& handle,
                     const std::function<bool(const std::string&)>& is_taken) {
  int number = 2;
  while (is_taken(numbered_handle(handle, number))) ++number;
  return fail(Errc::conflict, fmt::format("the name `{}` is taken", handle),
              fmt::format("`{}` is free", numbered_handle(handle, number)));
}

}  // namespace spoke::hub
