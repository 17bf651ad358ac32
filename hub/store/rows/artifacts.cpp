#include "hub/store/rows/artifacts.hpp"

#include "shared/crypto/content.hpp"

namespace spoke::hub {
namespace {

constexpr std::int64_t kExpiredAtOnce = 4;  // Each may be large, and every other write waits.

const std::string kArtifacts =
    "SELECT id, name, mime_type, size, sha256, uploader_id, created_at, run_id, message_id, "
    "thread_id, expires_at FROM artifacts WHERE workspace = $1 ";

struct Chunk {
  std::int64_t first_byte = 0;
  sql::Blob blob;
};
BOOST_DESCRIBE_STRUCT(Chunk, (), (first_byte, blob))

void erase_if_unused(Tx& tx, const std::string& content_id) {
  if (tx.db.one<int>("SELECT 1 FROM artifacts WHERE content_id = $1 LIMIT 1", content_id)) return;
  tx.erased = true;
  tx.db.run(tx.little_room ? "INSERT INTO unused_contents (content_id) VALUES ($1)"
                           : "DELETE FROM artifact_chunks WHERE content_id = $1",
            content_id);
}

}  // namespace

void insert_artifact(Tx& tx, const Artifact& artifact) {
  tx.db.run(
      "INSERT INTO artifacts (id, workspace, name, mime_type, size, sha256, content_id, "
      "uploader_id, created_at, run_id, expires_at) VALUES ($1, $2, $3, $4, 0, '', $1, $5, $6, $7, "
      "$8)",
      artifact.id, tx.workspace, artifact.name, artifact.mime_type, artifact.uploader_id,
      artifact.created_at, artifact.run_id, artifact.expires_at);
}

Artifact copy_artifact(Tx& tx, const ArtifactId& original, const PrincipalId& uploader) {
  const ArtifactId id{new_id("artifact", tx.now)};
  tx.db.run(
      "INSERT INTO artifacts (id, workspace, name, mime_type, size, sha256, content_id, "
      "uploader_id, created_at) SELECT $2, workspace, name, mime_type, size, sha256, content_id, "
      "$3, $4 FROM artifacts WHERE id = $1",
      original, id, uploader, tx.now);
  return tx.db.get<Artifact>(kArtifacts + "AND id = $2", tx.workspace, id);
}

void append_content(Tx& tx, Artifact& artifact, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::string_view chunk = bytes.substr(0, kChunkBytes);
    tx.db.run("INSERT INTO artifact_chunks (content_id, first_byte, bytes) VALUES ($1, $2, $3)",
              artifact.id, artifact.size, sql::Blob{std::string(chunk)});
    artifact.size += std::ssize(chunk);
    bytes.remove_prefix(chunk.size());
  }
  tx.db.run("UPDATE artifacts SET size = $2 WHERE id = $1", artifact.id, artifact.size);
}

void seal_content(Tx& tx, Artifact& artifact) {
  Sha256 hash;
  for (std::int64_t offset = 0; offset < artifact.size;) {
    const std::string bytes = read_content(tx, artifact.id, offset);
    if (bytes.empty()) throw sql::DatabaseError("a chunk of an artifact is missing");
    hash.add(bytes);
    offset += std::ssize(bytes);
  }
  artifact.sha256 = hash.hex();
  const auto same = tx.db.one<std::string>(
      "SELECT content_id FROM artifacts WHERE workspace = $1 AND sha256 = $2 LIMIT 1", tx.workspace,
      artifact.sha256);
  tx.db.run("UPDATE artifacts SET sha256 = $2, content_id = $3 WHERE id = $1", artifact.id,
            artifact.sha256, same.value_or(artifact.id.value));
  erase_if_unused(tx, artifact.id.value);
}

std::string read_content(Tx& tx, const ArtifactId& id, std::int64_t offset) {
  auto chunk = tx.db.one<Chunk>(
      "SELECT first_byte, bytes FROM artifact_chunks "
      "WHERE content_id = (SELECT content_id FROM artifacts WHERE id = $1) AND first_byte <= $2 "
      "ORDER BY first_byte DESC LIMIT 1",
      id, offset);
  if (!chunk) return "";
  chunk->blob.bytes.erase(0, static_cast<std::size_t>(offset - chunk->first_byte));
  return std::move(chunk->blob.bytes);
}

void attach_artifact(Tx& tx, Artifact& artifact, const Message& message) {
  artifact.message_id = message.id;
  artifact.thread_id = message.thread_id;
  artifact.expires_at.reset();
  tx.db.run("UPDATE artifacts SET message_id = $2, thread_id = $3, expires_at = NULL WHERE id = $1",
            artifact.id, message.id, message.thread_id);
}

void attach_to_run(Tx& tx, const ArtifactId& id, const Run& run) {
  tx.db.run("UPDATE artifacts SET run_id = $2, thread_id = $3, expires_at = NULL WHERE id = $1", id,
            run.id, run.thread_id);
}

void erase_artifact(Tx& tx, const ArtifactId& id) {
  const auto content =
      tx.db.one<std::string>("DELETE FROM artifacts WHERE id = $1 RETURNING content_id", id);
  if (content) erase_if_unused(tx, *content);
}

bool erase_unused_content(Tx& tx) {
  constexpr std::int64_t kChunksAtOnce = 4;
  const auto id = tx.db.one<std::string>("SELECT content_id FROM unused_contents LIMIT 1");
  if (!id) return false;
  tx.erased = true;
  const std::int64_t deleted = tx.db.run(
      "DELETE FROM artifact_chunks WHERE content_id = $1 AND first_byte IN "
      "(SELECT first_byte FROM artifact_chunks WHERE content_id = $1 LIMIT $2)",
      *id, kChunksAtOnce);
  if (deleted < kChunksAtOnce) tx.db.run("DELETE FROM unused_contents WHERE content_id = $1", *id);
  return true;
}

void erase_expired_uploads(Tx& tx) {
  for (const ArtifactId& id : tx.db.all<ArtifactId>(
           "SELECT id FROM artifacts WHERE expires_at IS NOT NULL AND expires_at <= $1 LIMIT $2",
           tx.now, kExpiredAtOnce)) {
    erase_artifact(tx, id);
  }
}

std::optional<Artifact> artifact_by_id(Tx& tx, const ArtifactId& id) {
  return tx.db.one<Artifact>(kArtifacts + "AND id = $2", tx.workspace, id);
}

std::int64_t count_unattached(Tx& tx, const PrincipalId& uploader) {
  return tx.db.get<std::int64_t>(
      "SELECT COUNT(*) FROM artifacts WHERE uploader_id = $1 AND expires_at IS NOT NULL", uploader);
}

void scan_thread_artifacts(Tx& tx, const ThreadId& thread, const std::string& after_id,
                           const Visit<Artifact>& visit) {
  tx.db.scan(visit, kArtifacts + "AND thread_id = $2 AND id > $3 ORDER BY id", tx.workspace, thread,
             after_id);
}

void scan_run_artifacts(Tx& tx, const RunId& run, const std::string& after_id,
                        const Visit<Artifact>& visit) {
  tx.db.scan(visit,
             kArtifacts + "AND run_id = $2 AND thread_id IS NOT NULL AND id > $3 ORDER BY id",
             tx.workspace, run, after_id);
}

}  // namespace spoke::hub
