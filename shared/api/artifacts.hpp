#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/api/limits.hpp"
#include "shared/api/method.hpp"
#include "shared/api/paging.hpp"
#include "shared/base/error.hpp"

// Attached files. A file of any size travels in pieces:
//
//   artifacts.begin    ---->   its id, and how large a piece should be
//   artifacts.append   ---->   in order, each safe to repeat; the last one says so
//   messages.send      ---->   with the id in `artifactIds`
//   artifacts.read     ---->   from an offset, until the size is reached
namespace spoke {

struct UploadParams {
  std::string name;
  std::optional<std::string> mime_type;
  std::string data;
  std::optional<std::string> idempotency_key;
};
BOOST_DESCRIBE_STRUCT(UploadParams, (), (name, mime_type, data, idempotency_key))

struct OneArtifact {
  Artifact artifact;
};
BOOST_DESCRIBE_STRUCT(OneArtifact, (), (artifact))

struct BeginUploadParams {
  std::string name;
  std::optional<std::string> mime_type;
  std::optional<std::int64_t> size;  // Lets the hub refuse a file before any of it is sent.
};
BOOST_DESCRIBE_STRUCT(BeginUploadParams, (), (name, mime_type, size))

struct UploadBegun {
  ArtifactId artifact_id;
  std::int64_t piece_bytes = 0;
};
BOOST_DESCRIBE_STRUCT(UploadBegun, (), (artifact_id, piece_bytes))

struct AppendParams {
  ArtifactId artifact_id;
  std::int64_t offset = 0;
  std::string data;  // Base64.
  bool last = false;
};
BOOST_DESCRIBE_STRUCT(AppendParams, (), (artifact_id, offset, data, last))

struct ArtifactParams {
  ArtifactId artifact_id;
};
BOOST_DESCRIBE_STRUCT(ArtifactParams, (), (artifact_id))

struct ListArtifactsParams : PageParams {
  std::optional<ThreadId> thread_id;
  std::optional<RunId> run_id;
  std::optional<TaskId> task_id;
};
BOOST_DESCRIBE_STRUCT(ListArtifactsParams, (PageParams), (thread_id, run_id, task_id))

struct ArtifactList {
  std::vector<Artifact> artifacts;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ArtifactList, (), (artifacts, next_cursor))

struct ArtifactDownload {
  Artifact artifact;
  std::optional<std::string> encoding;
  std::optional<std::string> data;
  std::optional<std::string> url;  // Relative, so that it holds for whichever address was called.
};
BOOST_DESCRIBE_STRUCT(ArtifactDownload, (), (artifact, encoding, data, url))

struct ReadPieceParams {
  ArtifactId artifact_id;
  std::int64_t offset = 0;
};
BOOST_DESCRIBE_STRUCT(ReadPieceParams, (), (artifact_id, offset))

struct ArtifactPiece {
  std::string data;  // Base64. Empty only at the end.
};
BOOST_DESCRIBE_STRUCT(ArtifactPiece, (), (data))

inline constexpr std::size_t kMostAttachments = 20;

Result<> check_artifact_size(std::int64_t size, const InputLimits& limits);

// One ordinary, visible file's name on every system, which no shell or prompt reads as anything
// else: letters and digits of any script, and `._-`.
std::string safe_file_name(std::string_view name);

namespace api {

inline constexpr Write<UploadParams, OneArtifact> kArtifactsUpload{
    "artifacts.upload",
    {.role = Role::member, .agents = true},
    "Store a small file, for `artifactIds` of a message."};

inline constexpr Write<BeginUploadParams, UploadBegun> kArtifactsBegin{
    "artifacts.begin",
    {.role = Role::member, .agents = true},
    "Begin to store a file of any size, in pieces."};

inline constexpr Write<AppendParams, OneArtifact> kArtifactsAppend{
    "artifacts.append",
    {.role = Role::member, .agents = true, .unmetered = true},
    "Add the next piece to an upload. Repeating the latest one is harmless."};

inline constexpr Write<ArtifactParams, OneArtifact> kArtifactsDiscard{
    "artifacts.discard",
    {.role = Role::member, .agents = true, .unmetered = true, .essential = true},
    "Drop an upload that no message has taken."};

inline constexpr Read<ListArtifactsParams, ArtifactList> kArtifactsList{
    "artifacts.list",
    {.agents = true},
    "The files attached in a thread or a task's thread, or produced by a run."};

inline constexpr Read<ArtifactParams, OneArtifact> kArtifactsGet{
    "artifacts.get", {.agents = true}, "One artifact, without its bytes."};

inline constexpr Read<ArtifactParams, ArtifactDownload> kArtifactsDownload{
    "artifacts.download",
    {.agents = true},
    "An artifact's bytes, or for one over 1 MiB the path that serves them."};

inline constexpr Read<ReadPieceParams, ArtifactPiece> kArtifactsRead{
    "artifacts.read", {.agents = true}, "A piece of an artifact, from an offset."};

}  // namespace api
}  // namespace spoke
