#include "shared/api/mentions.hpp"

#include <md4c.h>

#include <algorithm>
#include <functional>
#include <set>

#include "shared/base/handle.hpp"
#include "shared/base/text.hpp"

namespace spoke {
namespace {

bool is_alphanumeric(char c) {
  return is_handle_character(c) && c != '-' && c != '_';
}

// Accented Latin, Greek and Cyrillic letters take two bytes. Scripts without spaces take three.
bool starts_spaced_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return byte >= 0xC3 && byte <= 0xD5;
}

bool can_start_mention(std::string_view before) {
  if (before.empty()) return true;
  if (before.size() >= 2 && starts_spaced_letter(before[before.size() - 2])) return false;
  if (is_alphanumeric(before.back())) return false;
  return std::string_view("\\/@").find(before.back()) == std::string_view::npos;
}

bool can_end_mention(std::string_view after) {
  if (after.empty()) return true;
  if (after.front() == '@' || starts_spaced_letter(after.front())) return false;
  if (after.starts_with("\\_") || after.starts_with("\\-")) return false;
  const bool joins = after.front() == '/' || after.front() == '.';
  return !joins || after.size() == 1 || !is_handle_character(after[1]);
}

// md4c's time grows with the text's length times the number of its brackets, and times the depth of
// its lists: a minute and more for the worst message. So past a generous number, each of those
// becomes plain punctuation. Nothing moves.
std::string cheap_to_parse(std::string_view text) {
  constexpr std::size_t kMostBracketsTimesBytes = std::size_t{16} << 20;
  constexpr std::size_t kLongestNesting = 128;
  std::string plain(text);
  std::size_t brackets = 0;
  std::size_t line = 0;
  bool nesting = true;
  for (std::size_t at = 0; at < plain.size(); ++at) {
    char& c = plain[at];
    if (c == '[' && ++brackets > kMostBracketsTimesBytes / text.size()) c = ',';
    if (c == '\n' || c == '\r') {
      line = at + 1;
      nesting = true;
    } else if (nesting && c != ' ' && c != '\t') {
      nesting = std::string_view(">-+*.)0123456789").find(c) != std::string_view::npos;
      if (nesting && at - line >= kLongestNesting) c = ',';
      nesting = nesting && c != ',';
    }
  }
  return plain;
}

struct Scan {
  std::string_view source;
  std::string parsed;
  std::vector<std::string> handles;
  std::set<std::string> seen;
  std::size_t passed = 0;
  bool in_url = false;

  // It only moves forward, so a message that is one long word costs no more than any other.
  bool is_in_url(std::size_t at) {
    for (; passed < at; ++passed) {
      const auto rest = source.substr(passed);
      const bool starts_word = passed == 0 || !is_alphanumeric(source[passed - 1]);
      if (rest.starts_with("://") || (starts_word && rest.starts_with("www."))) in_url = true;
      if (static_cast<unsigned char>(rest.front()) <= ' ') in_url = false;
    }
    return in_url;
  }

  // The parser hands over prose in pieces, so what stands around an @ is read from the source.
  void prose(std::string_view piece) {
    const auto offset = static_cast<std::size_t>(piece.data() - parsed.data());
    for (auto at = piece.find('@'); at != std::string_view::npos; at = piece.find('@', at + 1)) {
      const auto rest = piece.substr(at + 1);
      const auto size = static_cast<std::size_t>(
          std::ranges::find_if_not(rest, is_handle_character) - rest.begin());
      if (size == 0 || size > kLongestHandle) continue;
      if (!can_start_mention(source.substr(0, offset + at)) || is_in_url(offset + at)) continue;
      if (!can_end_mention(source.substr(offset + at + 1 + size))) continue;
      std::string handle = lower_ascii(rest.substr(0, size));
      if (seen.insert(handle).second) handles.push_back(std::move(handle));
    }
  }
};

int on_text(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* data) {
  auto& scan = *static_cast<Scan*>(data);
  const std::string_view parsed = scan.parsed;
  const bool in_source =
      std::less_equal()(parsed.data(), text) && std::less()(text, parsed.data() + parsed.size());
  if (type == MD_TEXT_NORMAL && in_source) scan.prose({text, size});
  return 0;
}

template <class Type>
int pass(Type /*type*/, void* /*detail*/, void* /*data*/) {
  return 0;
}

}  // namespace

std::vector<std::string> find_mentions(std::string_view text) {
  if (text.find('@') == std::string_view::npos) return {};
  MD_PARSER parser{};
  parser.flags = MD_FLAG_NOHTML;
  parser.enter_block = parser.leave_block = pass<MD_BLOCKTYPE>;
  parser.enter_span = parser.leave_span = pass<MD_SPANTYPE>;
  parser.text = on_text;
  Scan scan{.source = text, .parsed = cheap_to_parse(text)};
  md_parse(scan.parsed.data(), static_cast<MD_SIZE>(text.size()), &parser, &scan);
  return scan.handles;
}

}  // namespace spoke
