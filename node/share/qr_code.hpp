#pragma once

#include <string>

namespace spoke::node {

// On stderr, if that is a terminal.
void print_qr_code(const std::string& text);

}  // namespace spoke::node
