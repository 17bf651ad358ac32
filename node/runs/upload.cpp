#include "node/runs/upload.hpp"

#include <algorithm>

#include "shared/crypto/base64.hpp"

namespace spoke::node {
namespace {

// One piece is under way at a time, so the link stays free for runs.
class Upload : public std::enable_shared_from_this<Upload> {
 public:
  Upload(HubClient& hub, std::optional<ActingAs> as, std::vector<UploadSource> sources,
         OnUploaded done)
      : hub_(hub), as_(std::move(as)), sources_(std::move(sources)), done_(std::move(done)) {}

  void begin_next() {
    if (ids_.size() == sources_.size()) return done_(ids_);
    hub_.call({"artifacts.begin", encode(sources_[ids_.size()].description), as_},
              [self = shared_from_this()](const Result<Json>& answer) {
                const auto begun = decode<UploadBegun>(answer);
                if (!begun) return self->give_up(begun.error());
                self->ids_.push_back(begun->artifact_id);
                self->send_from(0, std::clamp(begun->piece_bytes, kKiB, kMiB));
              });
  }

 private:
  void send_from(std::int64_t offset, std::int64_t piece_bytes) {
    const UploadSource& source = sources_[ids_.size() - 1];
    std::string piece(static_cast<std::size_t>(piece_bytes), '\0');
    piece.resize(std::fread(piece.data(), 1, piece.size(), source.file.get()));
    if (std::ferror(source.file.get()) != 0)
      return give_up(file_error("read", source.description.name).value());
    const bool last = std::ssize(piece) < piece_bytes;
    hub_.call({"artifacts.append",
               encode(AppendParams{ids_.back(), offset, to_base64(piece), last}), as_},
              [self = shared_from_this(), offset, piece_bytes, last](const Result<Json>& answer) {
                if (!answer) return self->give_up(answer.error());
                last ? self->begin_next() : self->send_from(offset + piece_bytes, piece_bytes);
              });
  }

  void give_up(Error error) {
    discard_uploads(hub_, as_, ids_);
    done_(fail(std::move(error)));
  }

  HubClient& hub_;
  std::optional<ActingAs> as_;
  std::vector<UploadSource> sources_;
  OnUploaded done_;
  std::vector<ArtifactId> ids_;
};

}  // namespace

void upload(HubClient& hub, const std::optional<ActingAs>& as, std::vector<UploadSource> sources,
            OnUploaded done) {
  std::make_shared<Upload>(hub, as, std::move(sources), std::move(done))->begin_next();
}

void discard_uploads(HubClient& hub, const std::optional<ActingAs>& as,
                     const std::vector<ArtifactId>& ids) {
  for (const ArtifactId& id : ids) {
    hub.link().call({"artifacts.discard", {{"artifactId", id.value}}, as},
                    [](const Result<Json>&) {});
  }
}

}  // namespace spoke::node
