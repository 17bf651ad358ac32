#include "hub/domain/search_query.hpp"

#include <utf8.h>

#include <algorithm>

#include "shared/base/text.hpp"

namespace spoke::hub {
namespace {

bool is_unspaced(char32_t c) {
  return (c >= 0x3041 && c <= 0x30FA) || (c >= 0x3400 && c <= 0x9FFF) ||
         (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0x20000 && c <= 0x2A6D6) ||
         (c >= 0x0E01 && c <= 0x0EDF);
}

bool is_letter(char32_t c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         (c >= 0xC0 && c <= 0x1FFF && c != 0xD7 && c != 0xF7);
}

void add_term(SearchQuery& query, std::string_view term) {
  const std::string words = indexed_words(term);
  // The index would be searched again for each repeat.
  if (!words.empty() && std::ranges::count(query.phrases, words) == 0)
    query.phrases.push_back(words);
  const bool plain = std::ranges::all_of(
      utf8::utf8to32(term), [](char32_t c) { return c == ' ' || is_letter(c) || is_unspaced(c); });
  if (!plain) query.literals.push_back(lower_ascii(term));
}

}  // namespace

SearchQuery parse_search(std::string_view query) {
  constexpr std::string_view kSpaces = " \t\r\n";
  SearchQuery parsed;
  while (!(query = trim(query)).empty()) {
    const auto closing = query.starts_with('"') ? query.find('"', 2) : std::string_view::npos;
    const bool quoted = closing != std::string_view::npos;
    const auto size = quoted ? closing + 1 : std::min(query.find_first_of(kSpaces), query.size());
    add_term(parsed, quoted ? query.substr(1, size - 2) : query.substr(0, size));
    query.remove_prefix(size);
  }
  return parsed;
}

bool holds_literals(const SearchQuery& query, std::string_view text) {
  if (query.literals.empty()) return true;
  const std::string lower = lower_ascii(text);
  return std::ranges::all_of(query.literals, [&](const std::string& literal) {
    return lower.find(literal) != std::string::npos;
  });
}

std::string indexed_words(std::string_view text) {
  std::string words;
  bool apart = false;
  for (const char32_t c : utf8::utf8to32(text)) {
    const bool alone = is_unspaced(c);
    if (alone || is_letter(c)) {
      if ((apart || alone) && !words.empty()) words += ' ';
      utf8::append(c, words);
    }
    apart = alone || !is_letter(c);
  }
  return words;
}

}  // namespace spoke::hub
