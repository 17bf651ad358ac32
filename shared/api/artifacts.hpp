#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shared/api/limits.hpp"
#include "shared/api/results.hpp"

// Params and results of the artifact methods. A file of any size travels in pieces:
//
//   artifacts.begin    ---->   its id, and how large a piece should be
//   artifacts.append   ---->   in order, each safe to repeat; the last one says so
//   messages.send      ---->   with the id in `artifactIds`
//   artifacts.read     ---->   from an offset, until the size is reached
namespace spoke {

inline constexpr std::size_t kMostAttachments = 20;

struct OneArtifact {
  Artifact artifact;
};
BOOST_DESCRIBE_STRUCT(OneArtifact, (), (artifact))

struct ArtifactList {
  std::vector<Artifact> artifacts;
  Cursor next_cursor;
};
BOOST_DESCRIBE_STRUCT(ArtifactList, (), (artifacts, next_cursor))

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

struct ReadPieceParams {
  ArtifactId artifact_id;
  std::int64_t offset = 0;
};
BOOST_DESCRIBE_STRUCT(ReadPieceParams, (), (artifact_id, offset))

struct ArtifactPiece {
  std::string data;  // Base64. Empty only at the end.
};
BOOST_DESCRIBE_STRUCT(ArtifactPiece, (), (data))

Result<> check_artifact_size(std::int64_t size, const InputLimits& limits);

// One ordinary, visible file's name on every system, which no shell or prompt reads as anything
// else: letters and digits of any script, and `._-`.
std::string safe_file_name(std::string_view name);

}  // namespace spoke
