#pragma once

#include <string>

namespace spoke::hub {

// docs/api.md: the methods, events, MCP tools and records of the catalogue, as Markdown.
std::string api_reference();

}  // namespace spoke::hub
