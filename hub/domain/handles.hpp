#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "shared/api/mentions.hpp"
#include "shared/base/error.hpp"

namespace spoke::hub {

inline constexpr std::string_view kSystemHandle = "spoke";

// How a parameter is looked up: in lower case, without spaces around it or a leading # or @.
std::string lookup_name(std::string_view text);

Result<std::string> clean_handle(std::string_view text);
Result<std::string> clean_channel_name(std::string_view text);
Result<std::string> clean_workspace_name(std::string_view text);

// "project-my-app" for the directory "My App".
std::string project_channel_name(std::string_view project);

// The refusal of a handle in use, which names a free one.
Failure handle_taken(const std::string& handle,
                     const std::function<bool(const std::string&)>& is_taken);

}  // namespace spoke::hub
