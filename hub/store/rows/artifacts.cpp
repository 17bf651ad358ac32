#include "hub/store/rows/artifacts.hpp"

#include "hub/store/rows/contents.hpp"

namespace spoke::hub {
namespace {

const std::string kArtifacts =
    "SELECT id, name, mime_type, size, sha256, uploader_id, created_at, run_id, message_id, "
    "thread_id, expires_at FROM artifacts WHERE workspace = $1 ";

void erase_if_unused(Tx& tx, const std::string& content_id) {
  if (!tx.one<int>("SELECT 1 FROM artifacts WHERE content_id = $1 LIMIT 1", content_id)) {
    erase_content(tx, content_id);
  }
}

}  // namespace

void insert_artifact(Tx& tx, const Artifact& artifact, const std::string& content_id) {
  tx.run(
      "INSERT INTO artifacts (id, workspace, name, mime_type, size, sha256, content_id, "
      "uploader_id, created_at, run_id, expires_at) "
      "VALUES ($1, $2, $3, $4, $5, '', $6, $7, $8, $9, $10)",
      artifact.id, tx.workspace, artifact.name, artifact.mime_type, artifact.size,
      content_id.empty() ? artifact.id.value : content_id, artifact.uploader_id,
      artifact.created_at, artifact.run_id, artifact.expires_at);
}

Artifact copy_artifact(Tx& tx, const ArtifactId& original, const PrincipalId& uploader,
                       const std::optional<std::string>& new_name) {
  const ArtifactId id{new_id("artifact", tx.now)};
  tx.run(
      "INSERT INTO artifacts (id, workspace, name, mime_type, size, sha256, content_id, "
      "uploader_id, created_at) SELECT $2, workspace, COALESCE($5, name), mime_type, size, sha256, "
      "content_id, "
      "$3, $4 FROM artifacts WHERE id = $1",
      original, id, uploader, tx.now, new_name);
  return tx.get<Artifact>(kArtifacts + "AND id = $2", tx.workspace, id);
}

std::string content_of(ReadTx& tx, const ArtifactId& id) {
  return tx.get<std::string>("SELECT content_id FROM artifacts WHERE id = $1", id);
}

void append_to_artifact(Tx& tx, Artifact& artifact, std::string_view bytes) {
  append_content(tx, artifact.id.value, artifact.size, bytes);
  artifact.size += std::ssize(bytes);
  tx.run("UPDATE artifacts SET size = $2 WHERE id = $1", artifact.id, artifact.size);
}

void seal_artifact(Tx& tx, Artifact& artifact, const std::string& sha256) {
  artifact.sha256 = sha256;
  const std::string own = content_of(tx, artifact.id);
  const auto same = tx.one<std::string>(
      "SELECT content_id FROM artifacts WHERE workspace = $1 AND sha256 = $2 LIMIT 1", tx.workspace,
      sha256);
  tx.run("UPDATE artifacts SET sha256 = $2, content_id = $3 WHERE id = $1", artifact.id, sha256,
         same.value_or(own));
  erase_if_unused(tx, own);
}

void attach_artifact(Tx& tx, Artifact& artifact, const Message& message) {
  artifact.message_id = message.id;
  artifact.thread_id = message.thread_id;
  artifact.expires_at.reset();
  tx.run("UPDATE artifacts SET message_id = $2, thread_id = $3, expires_at = NULL WHERE id = $1",
         artifact.id, message.id, message.thread_id);
}

void attach_to_run(Tx& tx, const ArtifactId& id, const Run& run) {
  tx.run("UPDATE artifacts SET run_id = $2, thread_id = $3, expires_at = NULL WHERE id = $1", id,
         run.id, run.thread_id);
}

void erase_artifact(Tx& tx, const ArtifactId& id) {
  const auto content = tx.one<std::string>("SELECT content_id FROM artifacts WHERE id = $1", id);
  if (!content) return;
  tx.erased = true;
  tx.run("DELETE FROM artifacts WHERE id = $1", id);
  erase_if_unused(tx, *content);
}

std::optional<ArtifactId> expired_upload(ReadTx& tx) {
  return tx.one<ArtifactId>(
      "SELECT a.id FROM artifacts a CROSS JOIN principals p WHERE a.expires_at IS NOT NULL "
      "AND a.expires_at <= $2 AND p.id = a.uploader_id AND p.workspace = $1 LIMIT 1",
      tx.workspace, tx.now);
}

std::optional<Artifact> artifact_by_id(ReadTx& tx, const ArtifactId& id) {
  return tx.one<Artifact>(kArtifacts + "AND id = $2", tx.workspace, id);
}

std::int64_t count_unattached(ReadTx& tx, const PrincipalId& uploader) {
  return tx.get<std::int64_t>(
      "SELECT COUNT(*) FROM artifacts WHERE uploader_id = $1 AND expires_at IS NOT NULL", uploader);
}

void scan_thread_artifacts(ReadTx& tx, const ThreadId& thread, const std::string& after_id,
                           const Visit<Artifact>& visit) {
  tx.scan(visit, kArtifacts + "AND thread_id = $2 AND id > $3 ORDER BY id", tx.workspace, thread,
          after_id);
}

void scan_run_artifacts(ReadTx& tx, const RunId& run, const std::string& after_id,
                        const Visit<Artifact>& visit) {
  tx.scan(visit, kArtifacts + "AND run_id = $2 AND thread_id IS NOT NULL AND id > $3 ORDER BY id",
          tx.workspace, run, after_id);
}

}  // namespace spoke::hub
