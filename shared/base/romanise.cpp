#include "shared/base/romanise.hpp"

#include <utf8.h>

#include <array>

#include "shared/base/text.hpp"

namespace spoke {
namespace {

struct Spelling {
  std::string_view ascii;
  std::u32string_view letters;
};

constexpr auto kSpellings = std::to_array<Spelling>({
    {"", U"ъЪьЬ"},
    {"a", U"àÀáÁâÂãÃäÄåÅāĀăĂąĄαΑάΆаА"},
    {"ae", U"æÆ"},
    {"b", U"бБ"},
    {"c", U"çÇćĆĉĈċĊčČћЋ"},
    {"ch", U"χΧчЧ"},
    {"d", U"ďĎđĐðÐδΔдД"},
    {"dj", U"ђЂ"},
    {"dz", U"џЏ"},
    {"e", U"èÈéÉêÊëËēĒĕĔėĖęĘěĚεΕέΈеЕёЁэЭ"},
    {"f", U"φΦфФ"},
    {"g", U"ĝĜğĞġĠģĢγΓгГґҐ"},
    {"h", U"ĥĤ"},
    {"i", U"ìÌíÍîÎïÏĩĨīĪĭĬįĮıηΗιΙήΉίΊиИіІİ"},
    {"j", U"ĵĴјЈ"},
    {"k", U"ķĶκΚкК"},
    {"kh", U"хХ"},
    {"l", U"ĺĹļĻľĽłŁλΛлЛ"},
    {"lj", U"љЉ"},
    {"m", U"μΜмМ"},
    {"n", U"ñÑńŃņŅňŇνΝнН"},
    {"nj", U"њЊ"},
    {"o", U"òÒóÓôÔõÕöÖōŌŏŎőŐøØοΟωΩόΌώΏоО"},
    {"oe", U"œŒ"},
    {"p", U"πΠпП"},
    {"ps", U"ψΨ"},
    {"r", U"ŕŔŗŖřŘρΡрР"},
    {"s", U"śŚŝŜşŞšŠσΣςсС"},
    {"sh", U"шШ"},
    {"shch", U"щЩ"},
    {"ss", U"ß"},
    {"t", U"ţŢťŤτΤтТ"},
    {"th", U"þÞθΘ"},
    {"ts", U"цЦ"},
    {"u", U"ùÙúÚûÛüÜũŨūŪŭŬůŮűŰųŲуУўЎ"},
    {"v", U"βΒвВ"},
    {"w", U"ŵŴ"},
    {"x", U"ξΞ"},
    {"y", U"ýÝÿŸŷŶυΥύΎйЙыЫ"},
    {"ya", U"яЯ"},
    {"ye", U"єЄ"},
    {"yi", U"їЇ"},
    {"yu", U"юЮ"},
    {"z", U"źŹżŻžŽζΖзЗ"},
    {"zh", U"жЖ"},
});

// macOS stores an accent apart from its letter.
bool is_accent(char32_t c) {
  return c >= 0x300 && c <= 0x36F;
}

std::string spell(char32_t c) {
  for (const auto& [ascii, letters] : kSpellings) {
    if (letters.find(c) != std::u32string_view::npos) return std::string(ascii);
  }
  return is_accent(c) ? "" : utf8::utf32to8(std::u32string(1, c));
}

}  // namespace

std::string romanise(std::string_view text) {
  std::string result;
  for (const char32_t c : utf8::utf8to32(to_text(lower_ascii(text)))) result += spell(c);
  return result;
}

}  // namespace spoke
