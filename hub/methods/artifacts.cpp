#include "hub/methods/artifacts.hpp"

#include <fmt/core.h>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/tasks.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/crypto/base64.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestLabel = 255;
constexpr std::int64_t kMostUnattached = 100;
constexpr std::int64_t kLargestInline = 1 * kMiB;

// Pieces pass the rate limit, so that it never cuts a file in two. This bounds their number.
constexpr std::int64_t kLeastPieceBytes = 64 * kKiB;

std::optional<RunId> run_of(const Caller& caller) {
  return caller.run ? std::optional(caller.run->id) : std::nullopt;
}

// One run of an agent does not see what another, perhaps for someone else, has uploaded.
bool may_see_artifact(Call& call, const Artifact& artifact) {
  if (artifact.thread_id) {
    // A tool's run may be in a thread that has no message.
    const auto run_of_change = artifact.message_id ? std::nullopt : artifact.run_id;
    return find_thread(call, *artifact.thread_id) ||
           (run_of_change && find_run(call, *run_of_change));
  }
  return artifact.uploader_id == call.caller.self.id && artifact.run_id == run_of(call.caller) &&
         artifact.expires_at > call.tx.now;
}

Result<Artifact> find_artifact(Call& call, const ArtifactId& id) {
  auto artifact = artifact_by_id(call.tx, id);
  if (!artifact || !may_see_artifact(call, *artifact)) return not_found("artifact", id.value);
  return std::move(*artifact);
}

Result<Artifact> find_whole(Call& call, const ArtifactId& id) {
  SPOKE_TRY(artifact, find_artifact(call, id));
  if (!artifact.sha256.empty()) return std::move(artifact);
  return fail(Errc::conflict,
              fmt::format("the upload of {} is not finished", quote(artifact.name)));
}

Result<> check_unattached(const Artifact& artifact) {
  if (!artifact.thread_id) return {};
  return fail(Errc::conflict,
              fmt::format("{} belongs to a {}, and goes only with it", quote(artifact.name),
                          artifact.message_id ? "message" : "run"));
}

Result<> check_label(std::string_view field, const std::string& text) {
  SPOKE_CHECK(check_size(field, text, kLongestLabel));
  if (!trim(text).empty() && printable_line(text) == text) return {};
  return fail(Errc::invalid_request, fmt::format("`{}` must be one line of printable text", field));
}

Result<Artifact> new_upload(Call& call, const std::string& name,
                            const std::optional<std::string>& mime_type) {
  Tx& tx = call.tx;
  Artifact artifact{.id = {new_id("artifact", tx.now)},
                    .name = name,
                    .mime_type = mime_type.value_or("application/octet-stream"),
                    .uploader_id = call.caller.self.id,
                    .created_at = tx.now,
                    .run_id = run_of(call.caller),
                    .expires_at = tx.now + call.limits.upload_lifetime};
  SPOKE_CHECK(check_label("name", artifact.name));
  SPOKE_CHECK(check_label("mimeType", artifact.mime_type));
  if (count_unattached(tx, artifact.uploader_id) >= kMostUnattached) {
    return fail(Errc::conflict,
                fmt::format("{} of your uploads are waiting for a message, which is the limit",
                            kMostUnattached),
                "attach or discard some; they expire after " +
                    format_duration(call.limits.upload_lifetime));
  }
  insert_artifact(tx, artifact);
  return artifact;
}

Result<OneArtifact> append(Call& call, const AppendParams& params) {
  SPOKE_TRY(artifact, find_artifact(call, params.artifact_id));
  SPOKE_CHECK(check_unattached(artifact));
  SPOKE_CHECK(check_range("offset", params.offset, 0, artifact.size));
  const auto bytes = from_base64(params.data);
  if (!bytes) return fail(Errc::invalid_request, "`data` must be base64, with its padding");
  const std::int64_t end = params.offset + std::ssize(*bytes);
  SPOKE_CHECK(check_artifact_size(end, call.limits.input));
  if (!params.last && std::ssize(*bytes) < kLeastPieceBytes) {
    return fail(Errc::invalid_request,
                "only the last piece may be under " + format_bytes(kLeastPieceBytes));
  }
  const bool sealed = !artifact.sha256.empty();
  const bool is_repeat = end == artifact.size && params.last == sealed;
  if (is_repeat) return OneArtifact{artifact};
  if (sealed || params.offset != artifact.size) {
    return fail(Errc::conflict, fmt::format("the upload {} at {} bytes",
                                            sealed ? "ended" : "goes on", artifact.size));
  }
  append_content(call.tx, artifact, *bytes);
  if (params.last) seal_content(call.tx, artifact);
  return OneArtifact{artifact};
}

Result<UploadBegun> begin_upload(Call& call, const BeginUploadParams& params) {
  SPOKE_CHECK(check_artifact_size(params.size.value_or(0), call.limits.input));
  SPOKE_TRY(artifact, new_upload(call, params.name, params.mime_type));
  return UploadBegun{artifact.id, std::min(kChunkBytes, call.limits.input.request_bytes / 2)};
}

Result<OneArtifact> upload(Call& call, const UploadParams& params) {
  SPOKE_TRY(artifact, new_upload(call, params.name, params.mime_type));
  return append(call, {.artifact_id = artifact.id, .data = params.data, .last = true});
}

Result<OneArtifact> get(Call& call, const ArtifactParams& params) {
  SPOKE_TRY(artifact, find_whole(call, params.artifact_id));
  return OneArtifact{artifact};
}

Result<OneArtifact> discard(Call& call, const ArtifactParams& params) {
  SPOKE_TRY(artifact, find_artifact(call, params.artifact_id));
  SPOKE_CHECK(check_unattached(artifact));
  erase_artifact(call.tx, artifact.id);
  return OneArtifact{artifact};
}

Result<ArtifactPiece> read_piece(Call& call, const ReadPieceParams& params) {
  SPOKE_TRY(artifact, find_whole(call, params.artifact_id));
  SPOKE_CHECK(check_range("offset", params.offset, 0, artifact.size));
  return ArtifactPiece{to_base64(read_content(call.tx, artifact.id, params.offset))};
}

Result<ArtifactDownload> download(Call& call, const ArtifactParams& params) {
  SPOKE_TRY(artifact, find_whole(call, params.artifact_id));
  if (artifact.size > kLargestInline) {
    return ArtifactDownload{.artifact = artifact,
                            .url = "/api/artifacts/" + artifact.id.value + "/content"};
  }
  std::string bytes;
  while (true) {
    const std::string more = read_content(call.tx, artifact.id, std::ssize(bytes));
    if (more.empty()) return ArtifactDownload{artifact, "base64", to_base64(bytes)};
    bytes += more;
  }
}

Result<ArtifactList> list(Call& call, const ListArtifactsParams& params) {
  SPOKE_TRY(limit, page_limit(params, kLongestPage));
  Page<Artifact> page(limit);
  const Visit<Artifact> add = [&](const Artifact& artifact) {
    return !may_see_artifact(call, artifact) || page.add(artifact, artifact.id.value);
  };
  const std::string after = params.cursor.value_or("");
  if (params.thread_id && !params.run_id && !params.task_id) {
    SPOKE_CHECK(find_thread(call, *params.thread_id));
    scan_thread_artifacts(call.tx, *params.thread_id, after, add);
  } else if (params.run_id && !params.thread_id && !params.task_id) {
    SPOKE_CHECK(find_run(call, *params.run_id));
    scan_run_artifacts(call.tx, *params.run_id, after, add);
  } else if (params.task_id && !params.thread_id && !params.run_id) {
    const auto task = task_by_id(call.tx, *params.task_id);
    if (!task) return not_found("task", params.task_id->value);
    if (task->thread_id) scan_thread_artifacts(call.tx, *task->thread_id, after, add);
  } else {
    return fail(Errc::invalid_request, "give one of `threadId`, `runId` and `taskId`");
  }
  return page.as<ArtifactList>();
}

}  // namespace

Result<std::vector<Artifact>> find_uploads(Call& call, const std::vector<ArtifactId>& ids) {
  if (ids.size() > kMostAttachments) {
    return fail(Errc::too_large,
                fmt::format("a message takes at most {} artifacts", kMostAttachments));
  }
  std::vector<Artifact> artifacts;
  for (const ArtifactId& id : ids) {
    SPOKE_TRY(artifact, find_whole(call, id));
    SPOKE_CHECK(check_unattached(artifact));
    if (std::ranges::count(artifacts, id, &Artifact::id) == 0)
      artifacts.push_back(std::move(artifact));
  }
  return artifacts;
}

Artifact store_answer(Tx& tx, const Run& run) {
  Artifact artifact{.id = {new_id("artifact", tx.now)},
                    .name = "answer.md",
                    .mime_type = "text/markdown",
                    .uploader_id = run.agent_id,
                    .created_at = tx.now,
                    .run_id = run.id};
  insert_artifact(tx, artifact);
  append_content(tx, artifact, run.text);
  seal_content(tx, artifact);
  return artifact;
}

Methods artifact_methods() {
  return {
      method(api::kArtifactsUpload, upload),     method(api::kArtifactsBegin, begin_upload),
      method(api::kArtifactsAppend, append),     method(api::kArtifactsDiscard, discard),
      method(api::kArtifactsList, list),         method(api::kArtifactsGet, get),
      method(api::kArtifactsDownload, download), method(api::kArtifactsRead, read_piece),
  };
}

}  // namespace spoke::hub
