#pragma once

#include <string>
#include <string_view>

namespace spoke {

// In lower case, with the common Latin, Greek and Cyrillic letters spelled in ASCII: "dogovor" for
// "Договор". Other characters stay.
std::string romanise(std::string_view text);

}  // namespace spoke
