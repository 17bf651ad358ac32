#pragma once

#include <string>
#include <string_view>
#include <vector>

// A search finds messages that hold every term, in any order. Words match by their start and
// through an index; punctuation, which an index drops, must be in the text as it was typed.
namespace spoke::hub {

struct SearchQuery {
  std::vector<std::string> phrases;   // For the index: words with single spaces between.
  std::vector<std::string> literals;  // For the text itself.
};

// Terms are split at spaces, except inside a pair of double quotes. No query is a syntax error.
SearchQuery parse_search(std::string_view query);

bool holds_literals(const SearchQuery& query, std::string_view text);

// The text as the index takes it. In Chinese, Japanese, Korean, Thai and Lao each character is a
// word. The index removes a message by these same words, so changing them means rebuilding it.
std::string indexed_words(std::string_view text);

}  // namespace spoke::hub
