#include "hub/domain/search_query.hpp"

#include "shared/base/text.hpp"
#include "shared/testing/fuzzing.hpp"

namespace spoke::hub {
namespace {

using testing::require;

void check(std::string_view bytes) {
  const std::string text = to_text(bytes);
  const SearchQuery query = parse_search(text);
  const std::string words = indexed_words(text);
  require(indexed_words(words) == words, "the index takes its own words as they are");
  require(holds_literals(query, text), "a text holds the punctuation of a search for itself");
  for (const std::string& phrase : query.phrases) {
    require(words.find(phrase) != std::string::npos, "a text is found by a search for itself");
    require(!phrase.empty() && trim(phrase) == phrase && is_utf8(phrase), "a phrase is words");
    require(phrase.find_first_of("\"'\\*:&|!()^-") == std::string::npos,
            "a phrase holds no syntax of either index");
  }
}

}  // namespace
}  // namespace spoke::hub

SPOKE_FUZZ(spoke::hub::check)
