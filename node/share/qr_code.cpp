#include "node/share/qr_code.hpp"

#include <array>
#include <qrcodegen.hpp>

#include "shared/os/system.hpp"

namespace spoke::node {

// Two rows of modules to a line, black on white whatever the terminal's own colours.
void print_qr_code(const std::string& text) {
  if (!is_terminal(stderr)) return;
  constexpr int kBorder = 2;
  constexpr std::array kBlocks{" ", "▀", "▄", "█"};
  const auto code = qrcodegen::QrCode::encodeText(text.c_str(), qrcodegen::QrCode::Ecc::LOW);
  std::string drawing;
  for (int y = -kBorder; y < code.getSize() + kBorder; y += 2) {
    drawing += "  \x1b[30;107m";
    for (int x = -kBorder; x < code.getSize() + kBorder; ++x) {
      drawing += kBlocks.at((code.getModule(x, y) ? 1 : 0) + (code.getModule(x, y + 1) ? 2 : 0));
    }
    drawing += "\x1b[0m\n";
  }
  std::fputs(drawing.c_str(), stderr);
}

}  // namespace spoke::node
