
#include <fmt/core.h>

#include "hub/dispatch/lookup.hpp"
#include "hub/dispatch/paging.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/contents.hpp"
#include "hub/store/rows/tasks.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/content.hpp"

namespace spoke::hub {
namespace {

constexpr std::size_t kLongestLabel = 255;
constexpr std::int64_t kMostUnattached = 100;
constexpr std::int64_t kLargestInline = 1 * kMiB;

// Pieces pass the rate limit, so that it never cuts a file in two. This bounds their number.
constexpr std::int64_t kLeastPieceBytes = 64 * kKiB;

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
                    .run_id = call.caller.run_id(),
                    .expires_at = tx.now + call.tx.limits.upload_lifetime};
  SPOKE_CHECK(check_label("name", artifact.name));
  SPOKE_CHECK(check_label("mimeType", artifact.mime_type));
  if (count_unattached(tx, artifact.uploader_id) >= kMostUnattached) {
    return fail(Errc::conflict,
                fmt::format("{} of your uploads are waiting for a message, which is the limit",
                            kMostUnattached),
                "attach or discard some; they expire after " +
                    format_duration(call.tx.limits.upload_lifetime));
  }
  insert_artifact(tx, artifact);
  return artifact;
}

// Replaces the params' `data` with the bytes that it stands for.
template <class Params>
Result<Params> decode_data(Params params) {
  auto bytes = from_base64(params.data);
  if (!bytes) return fail(Errc::invalid_request, "`data` must be base64, with its padding");
  params.data = std::move(*bytes);
  return params;
}

Result<OneArtifact> seal(Call& call, const Artifact& hashed) {
  SPOKE_TRY(artifact, find_artifact(call, hashed.id));
  if (artifact.size != hashed.size)
    return fail(Errc::conflict, "the upload has gone on after its last piece");
  if (artifact.sha256.empty()) seal_artifact(call.tx, artifact, hashed.sha256);
  return OneArtifact{artifact};
}

// A reader does this between two writes, because a large file takes long.
Result<OneArtifact> hash(ReadCall& call, const ArtifactId& id) {
  SPOKE_TRY(artifact, find_artifact(call, id));
  artifact.sha256 = hash_content(call.tx, content_of(call.tx, id));
  call.next = step([hashed = artifact](Call& next) { return seal(next, hashed); });
  return OneArtifact{};
}

Result<OneArtifact> append(Call& call, const AppendParams& params) {
  SPOKE_TRY(artifact, find_artifact(call, params.artifact_id));
  SPOKE_CHECK(check_unattached(artifact));
  SPOKE_CHECK(check_range("offset", params.offset, 0, artifact.size));
  const std::int64_t end = params.offset + std::ssize(params.data);
  SPOKE_CHECK(check_artifact_size(end, call.tx.limits.input));
  if (!params.last && std::ssize(params.data) < kLeastPieceBytes) {
    return fail(Errc::invalid_request,
                "only the last piece may be under " + format_bytes(kLeastPieceBytes));
  }
  const bool sealed = !artifact.sha256.empty();
  const bool is_repeat = end == artifact.size && (params.last || !sealed);
  if (!is_repeat && (sealed || params.offset != artifact.size)) {
    return fail(Errc::conflict, fmt::format("the upload {} at {} bytes",
                                            sealed ? "ended" : "goes on", artifact.size));
  }
  if (!is_repeat) append_to_artifact(call.tx, artifact, params.data);
  if (params.last && !sealed)
    call.next = step([id = artifact.id](ReadCall& next) { return hash(next, id); });
  return OneArtifact{artifact};
}

Result<UploadBegun> begin_upload(Call& call, const BeginUploadParams& params) {
  SPOKE_CHECK(check_artifact_size(params.size.value_or(0), call.tx.limits.input));
  SPOKE_TRY(artifact, new_upload(call, params.name, params.mime_type));
  return UploadBegun{artifact.id, std::min(kChunkBytes, call.tx.limits.input.request_bytes / 2)};
}

struct WholeFile : UploadParams {
  std::string sha256;
};

Result<WholeFile> decode_file(UploadParams params) {
  SPOKE_TRY(file, decode_data(std::move(params)));
  Sha256 sum;
  sum.add(file.data);
  return WholeFile{std::move(file), sum.hex()};
}

Result<OneArtifact> upload(Call& call, const WholeFile& file) {
  SPOKE_CHECK(check_artifact_size(std::ssize(file.data), call.tx.limits.input));
  SPOKE_TRY(artifact, new_upload(call, file.name, file.mime_type));
  append_to_artifact(call.tx, artifact, file.data);
  seal_artifact(call.tx, artifact, file.sha256);
  return OneArtifact{artifact};
}

Result<OneArtifact> get(ReadCall& call, const ArtifactParams& params) {
  SPOKE_TRY(artifact, find_finished_artifact(call, params.artifact_id));
  return OneArtifact{artifact};
}

Result<OneArtifact> discard(Call& call, const ArtifactParams& params) {
  SPOKE_TRY(artifact, find_artifact(call, params.artifact_id));
  SPOKE_CHECK(check_unattached(artifact));
  erase_artifact(call.tx, artifact.id);
  return OneArtifact{artifact};
}

Result<ArtifactPiece> read_piece(ReadCall& call, const ReadPieceParams& params) {
  SPOKE_TRY(artifact, find_finished_artifact(call, params.artifact_id));
  SPOKE_CHECK(check_range("offset", params.offset, 0, artifact.size));
  return ArtifactPiece{
      to_base64(read_chunk(call.tx, content_of(call.tx, artifact.id), params.offset))};
}

Result<ArtifactDownload> download(ReadCall& call, const ArtifactParams& params) {
  SPOKE_TRY(artifact, find_finished_artifact(call, params.artifact_id));
  if (artifact.size > kLargestInline) {
    return ArtifactDownload{.artifact = artifact,
                            .url = "/api/artifacts/" + artifact.id.value + "/content"};
  }
  return ArtifactDownload{artifact, "base64",
                          to_base64(read_content(call.tx, content_of(call.tx, artifact.id)))};
}

Result<ArtifactList> list(ReadCall& call, const ListArtifactsParams& params) {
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

Methods artifact_methods() {
  return {
      method(api::kArtifactsUpload, decode_file, upload),
      method(api::kArtifactsBegin, begin_upload),
      method(api::kArtifactsAppend, decode_data<AppendParams>, append)
          .with_steps_if(
              [](const Json& params) { return params.contains("last") && params["last"] == true; }),
      method(api::kArtifactsDiscard, discard),
      method(api::kArtifactsList, list),
      method(api::kArtifactsGet, get),
      method(api::kArtifactsDownload, download),
      method(api::kArtifactsRead, read_piece),
  };
}

}  // namespace spoke::hub
