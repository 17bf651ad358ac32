#pragma once

#include <string>
#include "hub/store/tx.hpp"

namespace spoke::hub {

// People edit or delete a message because it held a key, so a text is kept in one row. An event or
// a stored result has a null in its place, which is filled from that row whenever it is read.

// Stands for text that has been deleted, in a field that is never empty.
inline constexpr const char* kDeletedText = "[deleted]";

// Each takes the JSON of an event's frame, or of a method's result.
std::string without_texts(const std::string& json);
std::string with_texts(ReadTx& tx, const std::string& json);

}  // namespace spoke::hub
