#pragma once

#include <limits>
#include "hub/store/tx.hpp"

namespace spoke::hub {

// The bytes of a file or of a run's answer, in chunks.

inline constexpr std::int64_t kChunkBytes = 512 * kKiB;

// `size` is how much the content has so far.
void append_content(Tx& tx, const std::string& id, std::int64_t size, std::string_view bytes);

// From `offset` to the end of the chunk that holds it. Empty at the end.
std::string read_chunk(ReadTx& tx, const std::string& id, std::int64_t offset);

// From its start, until it ends or there are more than `enough` bytes.
std::string read_content(ReadTx& tx, const std::string& id,
                         std::int64_t enough = std::numeric_limits<std::int64_t>::max());

// SHA-256, in hex.
std::string hash_content(ReadTx& tx, const std::string& id);

// What does not fit in this slice is left as a cleanup.
void erase_content(Tx& tx, const std::string& id);

}  // namespace spoke::hub
