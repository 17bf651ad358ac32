#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {

inline constexpr std::int64_t kChunkBytes = 512 * kKiB;

// Stores it without content. It gets that from `append_content`, and its hash from `seal_content`.
void insert_artifact(Tx& tx, const Artifact& artifact);

// Another artifact with the same bytes, for the caller to attach.
Artifact copy_artifact(Tx& tx, const ArtifactId& original, const PrincipalId& uploader);

void append_content(Tx& tx, Artifact& artifact, std::string_view bytes);

// If the workspace has the same content already, only that copy is kept.
void seal_content(Tx& tx, Artifact& artifact);

// From `offset` to the end of the chunk that holds it. Empty at the end.
std::string read_content(Tx& tx, const ArtifactId& id, std::int64_t offset);

// From then on it does not expire.
void attach_artifact(Tx& tx, Artifact& artifact, const Message& message);
void attach_to_run(Tx& tx, const ArtifactId& id, const Run& run);

// Its content goes with the last artifact that has it.
void erase_artifact(Tx& tx, const ArtifactId& id);

// On a full disk the content is left for this, which deletes a bounded part. False if none is left.
bool erase_unused_content(Tx& tx);

// Across the hub, a few at a time.
void erase_expired_uploads(Tx& tx);

std::optional<Artifact> artifact_by_id(Tx& tx, const ArtifactId& id);
std::int64_t count_unattached(Tx& tx, const PrincipalId& uploader);

// Only attached ones, oldest first.
void scan_thread_artifacts(Tx& tx, const ThreadId& thread, const std::string& after_id,
                           const Visit<Artifact>& visit);
void scan_run_artifacts(Tx& tx, const RunId& run, const std::string& after_id,
                        const Visit<Artifact>& visit);

}  // namespace spoke::hub
