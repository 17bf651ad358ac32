#pragma once

#include "hub/store/tx.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {

// Its content has the artifact's own id, unless another is given.
void insert_artifact(Tx& tx, const Artifact& artifact, const std::string& content_id = "");

// Another artifact with the same bytes, for the caller to attach.
Artifact copy_artifact(Tx& tx, const ArtifactId& original, const PrincipalId& uploader,
                       const std::optional<std::string>& new_name = std::nullopt);

std::string content_of(ReadTx& tx, const ArtifactId& id);
void append_to_artifact(Tx& tx, Artifact& artifact, std::string_view bytes);

// Saves the hash of its whole content. If the workspace has that content already, one copy is kept.
void seal_artifact(Tx& tx, Artifact& artifact, const std::string& sha256);

// From then on it does not expire.
void attach_artifact(Tx& tx, Artifact& artifact, const Message& message);
void attach_to_run(Tx& tx, const ArtifactId& id, const Run& run);

// Its content goes with the last artifact that has it.
void erase_artifact(Tx& tx, const ArtifactId& id);

// One that no message took in time.
std::optional<ArtifactId> expired_upload(ReadTx& tx);

std::optional<Artifact> artifact_by_id(ReadTx& tx, const ArtifactId& id);
std::int64_t count_unattached(ReadTx& tx, const PrincipalId& uploader);

// Only attached ones, oldest first.
void scan_thread_artifacts(ReadTx& tx, const ThreadId& thread, const std::string& after_id,
                           const Visit<Artifact>& visit);
void scan_run_artifacts(ReadTx& tx, const RunId& run, const std::string& after_id,
                        const Visit<Artifact>& visit);

}  // namespace spoke::hub
