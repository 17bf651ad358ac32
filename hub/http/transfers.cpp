#include "hub/http/transfers.hpp"

#include <fmt/core.h>

#include <charconv>

#include "hub/http/answers.hpp"
#include "hub/methods/table.hpp"
#include "hub/store/rows/artifacts.hpp"
#include "hub/store/rows/contents.hpp"
#include "shared/crypto/base64.hpp"

namespace spoke::hub {
namespace {

// One request's way to the methods.
struct Transfer {
  template <class T>
  void call(const char* method, Json params, std::function<void(Result<T>)> done) const {
    services->dispatcher.call({credential}, {method, std::move(params)},
                              [done = std::move(done)](const Result<Reply>& reply) {
                                done(reply ? decode<T>(reply->json()) : fail(reply.error()));
                              });
  }

  const Services* services = nullptr;
  Credential credential;
  net::Exchange exchange;
};

struct Upload : Transfer {
  std::int64_t max_bytes = 0;
  UploadBegun begun;
};

void abandon(const Upload& upload, const Error& error) {
  upload.call<Nothing>("artifacts.discard", {{"artifactId", upload.begun.artifact_id.value}},
                       [upload, error](const Result<Nothing>&) { refuse(upload.exchange, error); });
}

void receive_from(const Upload& upload, std::int64_t offset) {
  const auto on_stored = [upload](const Result<OneArtifact>& stored) {
    if (!stored) return abandon(upload, stored.error());
    if (stored->artifact.sha256.empty()) return receive_from(upload, stored->artifact.size);
    answer(upload.exchange, encode(*stored));
  };
  upload.exchange->read_piece(
      upload.max_bytes, static_cast<std::size_t>(upload.begun.piece_bytes),
      [upload, offset, on_stored](const Result<std::string>& piece) {
        if (!piece) return abandon(upload, piece.error());
        const AppendParams params{upload.begun.artifact_id, offset, to_base64(*piece),
                                  upload.exchange->has_read_body()};
        upload.call<OneArtifact>("artifacts.append", encode(params), on_stored);
      });
}

// Not through `encode`, which would mend a name that is not UTF-8 and so has to be refused.
Json describe_upload(const net::HttpRequest& request) {
  const auto& query = request.target.query;
  Json params{{"name", query.contains("name") ? query.at("name") : ""}};
  // curl calls every body a form unless it is told otherwise.
  const std::string type = request.header("content-type");
  if (!type.empty() && type != "application/x-www-form-urlencoded") params["mimeType"] = type;
  if (query.contains("mimeType")) params["mimeType"] = query.at("mimeType");
  const std::string length = request.header("content-length");
  std::int64_t size = 0;
  std::from_chars(length.data(), length.data() + length.size(), size);
  params["size"] = size;
  return params;
}

// Whatever its uploader called it, a browser only saves it: it shares an origin with the web app.
net::HttpResponse download_head(const Artifact& artifact) {
  std::string exact_name;
  for (const char c : artifact.name)
    exact_name += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  std::string ascii_name = artifact.name;
  std::ranges::replace_if(ascii_name, [](unsigned char c) { return c >= 0x80; }, '_');
  ascii_name = safe_file_name(ascii_name);
  std::string disposition = fmt::format("attachment; filename=\"{}\"", ascii_name);
  if (ascii_name != artifact.name) disposition += "; filename*=UTF-8''" + exact_name;
  return {.headers = {{"content-type", "application/octet-stream"},
                      {"content-length", std::to_string(artifact.size)},
                      {"content-disposition", disposition},
                      {"content-security-policy", "default-src 'none'; sandbox"},
                      {"x-content-type-options", "nosniff"},
                      {"cache-control", "no-store"},
                      {"etag", '"' + artifact.sha256 + '"'}}};
}

class Download : public std::enable_shared_from_this<Download> {
 public:
  Download(Transfer transfer, Artifact artifact)
      : transfer_(std::move(transfer)),
        artifact_(std::move(artifact)),
        body_(transfer_.exchange->respond_in_pieces(download_head(artifact_))) {}

  // The head is the first thing written, which sets the pieces going.
  void start() {
    body_->start(
        {.on_written = [self = shared_from_this()] { self->send_more(); }, .on_closed = [] {}});
  }

 private:
  void send_more() {
    if (sent_ == artifact_.size || transfer_.exchange->request().method == "HEAD")
      return body_->end();
    const Invocation may_get =
        prepare(*find_method(all_methods(), api::kArtifactsGet.name).value(),
                {transfer_.credential}, {.params = encode(ArtifactParams{artifact_.id})});
    transfer_.services->dispatcher.read<std::string>(
        transfer_.credential.id,
        [may_get, id = artifact_.id, offset = sent_](ReadTx& tx) -> Result<std::string> {
          SPOKE_CHECK(invoke_read(tx, may_get));
          return read_chunk(tx, content_of(tx, id), offset);
        },
        [self = shared_from_this()](const Result<std::string>& bytes) {
          if (!bytes || bytes->empty()) return self->body_->abort();
          self->sent_ += std::ssize(*bytes);
          self->body_->send(*bytes);
        });
  }

  Transfer transfer_;
  Artifact artifact_;
  std::shared_ptr<net::BodyWriter> body_;
  std::int64_t sent_ = 0;
};

}  // namespace

void receive_artifact(const Services& services, const Credential& credential,
                      const net::Exchange& exchange) {
  const Transfer transfer{&services, credential, exchange};
  transfer.call<UploadBegun>("artifacts.begin", describe_upload(exchange->request()),
                             [transfer, max_bytes = services.limits.input.artifact_bytes](
                                 const Result<UploadBegun>& begun) {
                               begun ? receive_from({transfer, max_bytes, *begun}, 0)
                                     : refuse(transfer.exchange, begun.error());
                             });
}

void send_artifact(const Services& services, const Credential& credential, const ArtifactId& id,
                   const net::Exchange& exchange) {
  const Transfer transfer{&services, credential, exchange};
  transfer.call<OneArtifact>("artifacts.get", {{"artifactId", id.value}},
                             [transfer](const Result<OneArtifact>& found) {
                               if (!found) return refuse(transfer.exchange, found.error());
                               std::make_shared<Download>(transfer, found->artifact)->start();
                             });
}

}  // namespace spoke::hub
