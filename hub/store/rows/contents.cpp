#include "hub/store/rows/contents.hpp"

#include "hub/store/rows/cleanups.hpp"
#include "shared/crypto/content.hpp"

namespace spoke::hub {
namespace {

// An answer arrives a few words at a time, which are added to its last chunk while that is small.
constexpr std::int64_t kSmallChunkBytes = 2 * kKiB;

struct Chunk {
  std::int64_t first_byte = 0;
  sql::Blob bytes;
};
BOOST_DESCRIBE_STRUCT(Chunk, (), (first_byte, bytes))

const std::string kChunks = "SELECT first_byte, bytes FROM artifact_chunks WHERE content_id = $1 ";

}  // namespace

void append_content(Tx& tx, const std::string& id, std::int64_t size, std::string_view bytes) {
  Chunk chunk{size};
  if (size > 0 && std::ssize(bytes) < kSmallChunkBytes) {
    chunk = tx.one<Chunk>(kChunks + "AND first_byte > $2 ORDER BY first_byte DESC LIMIT 1", id,
                          size - kSmallChunkBytes)
                .value_or(chunk);
  }
  while (!bytes.empty()) {
    const std::string_view part = bytes.substr(0, kChunkBytes);
    bytes.remove_prefix(part.size());
    chunk.bytes.bytes += part;
    tx.queue(
        "INSERT INTO artifact_chunks (content_id, first_byte, bytes) VALUES ($1, $2, $3) "
        "ON CONFLICT (content_id, first_byte) DO UPDATE SET bytes = excluded.bytes",
        id, chunk.first_byte, chunk.bytes);
    chunk = {chunk.first_byte + std::ssize(chunk.bytes.bytes)};
  }
}

std::string read_chunk(ReadTx& tx, const std::string& id, std::int64_t offset) {
  auto chunk =
      tx.one<Chunk>(kChunks + "AND first_byte <= $2 ORDER BY first_byte DESC LIMIT 1", id, offset);
  if (!chunk) return "";
  return std::move(
      chunk->bytes.bytes.erase(0, static_cast<std::size_t>(offset - chunk->first_byte)));
}

std::string read_content(ReadTx& tx, const std::string& id, std::int64_t enough) {
  std::string bytes;
  for (const Chunk& chunk :
       tx.all<Chunk>(kChunks + "AND first_byte <= $2 ORDER BY first_byte", id, enough)) {
    bytes += chunk.bytes.bytes;
  }
  return bytes;
}

std::string hash_content(ReadTx& tx, const std::string& id) {
  Sha256 hash;
  const Visit<Chunk> add = [&](const Chunk& chunk) {
    hash.add(chunk.bytes.bytes);
    return true;
  };
  tx.scan(add, kChunks + "ORDER BY first_byte", id);
  return hash.hex();
}

void erase_content(Tx& tx, const std::string& id) {
  while (const auto size = tx.one<std::int64_t>(
             "SELECT first_byte + LENGTH(bytes) FROM artifact_chunks WHERE content_id = $1 "
             "ORDER BY first_byte DESC LIMIT 1",
             id)) {
    if (!tx.slice_has_room()) return save_cleanup(tx, {CleanupKind::content, id});
    tx.queue("DELETE FROM artifact_chunks WHERE content_id = $1 AND first_byte >= $2", id,
             *size - kChunkBytes);
    tx.count_bytes(std::min(*size, kChunkBytes));
  }
}

}  // namespace spoke::hub
