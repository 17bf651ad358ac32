#include "node/runs/upload.hpp"

#include <algorithm>

#include "shared/crypto/base64.hpp"
#include "shared/crypto/content.hpp"

namespace spoke::node {
namespace {

// One piece is under way at a time, so the link stays free for runs.
Async<> send_pieces(HubClient& hub, std::optional<ActingAs> as, const UploadSource& source,
                    UploadBegun begun) {
  const std::int64_t piece_bytes = std::clamp(begun.piece_bytes, kKiB, kMiB);
  Sha256 hash;
  for (std::int64_t offset = 0;; offset += piece_bytes) {
    std::string piece(static_cast<std::size_t>(piece_bytes), '\0');
    piece.resize(std::fread(piece.data(), 1, piece.size(), source.file.get()));
    if (std::ferror(source.file.get()) != 0) co_return file_error("read", source.description.name);
    hash.add(piece);
    const bool last = std::ssize(piece) < piece_bytes;
    const AppendParams params{begun.artifact_id, offset, to_base64(piece), last};
    SPOKE_AWAIT_RESULT(appended, hub.call(api::kArtifactsAppend, params, as));
    SPOKE_CO_CHECK(appended);
    if (!last) continue;
    if (source.on_sent) source.on_sent(begun.artifact_id, hash.hex());
    co_return {};
  }
}

}  // namespace

Async<std::vector<ArtifactId>> upload(HubClient& hub, std::optional<ActingAs> as,
                                      std::vector<UploadSource> sources) {
  std::vector<ArtifactId> ids;
  const auto give_up = [&](const Error& error) {
    discard_uploads(hub, as, ids);
    return fail(error);
  };
  for (const UploadSource& source : sources) {
    SPOKE_AWAIT_RESULT(begun, hub.call(api::kArtifactsBegin, source.description, as));
    if (!begun) co_return give_up(begun.error());
    ids.push_back(begun->artifact_id);
    SPOKE_AWAIT_RESULT(sent, send_pieces(hub, as, source, *begun));
    if (!sent) co_return give_up(sent.error());
  }
  co_return ids;
}

void discard_uploads(HubClient& hub, const std::optional<ActingAs>& as,
                     const std::vector<ArtifactId>& ids) {
  for (const ArtifactId& id : ids) hub.notify(api::kArtifactsDiscard, {id}, as);
}

}  // namespace spoke::node
