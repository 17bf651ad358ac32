#include "shared/net/body_writer.hpp"

#include <fmt/core.h>

#include "shared/net/stream.hpp"

namespace spoke::net {
namespace {

constexpr Duration kStallTimeout = std::chrono::seconds(60);
constexpr Duration kLinger = std::chrono::seconds(2);

}  // namespace

BodyWriter::BodyWriter(std::shared_ptr<Stream> stream, std::string head, bool chunked)
    : stream_(std::move(stream)),
      deadline_(stream_->loop()),
      writing_(std::move(head)),
      chunked_(chunked) {}

void BodyWriter::start(Listener listener) {
  listener_ = std::move(listener);
  watch_peer();
  write_more();
}

// Only a read notices a peer that leaves while there is nothing to write. Every close ends here.
void BodyWriter::watch_peer() {
  stream_->read_some(boost::asio::buffer(discarded_),
                     [self = shared_from_this()](ErrorCode error, std::size_t) {
                       if (!error) return self->watch_peer();
                       self->abort();
                       std::exchange(self->listener_, {}).on_closed();
                     });
}

void BodyWriter::send(std::string_view bytes) {
  if (ended_ || bytes.empty()) return;
  const bool idle = writing_.empty();
  std::string& queue = idle ? writing_ : waiting_;
  if (chunked_) queue += fmt::format("{:x}\r\n", bytes.size());
  queue += bytes;
  if (chunked_) queue += "\r\n";
  if (idle) write_more();
}

void BodyWriter::end() {
  if (std::exchange(ended_, true)) return;
  const bool idle = writing_.empty();
  if (chunked_) (idle ? writing_ : waiting_) += "0\r\n\r\n";
  if (idle) write_more();
}

void BodyWriter::abort() {
  ended_ = true;
  stream_->close();
}

void BodyWriter::write_more() {
  if (writing_.empty()) {
    if (!ended_) return deadline_.cancel();
    ErrorCode ignored;
    std::ignore = stream_->socket().shutdown(Socket::shutdown_send, ignored);
    return deadline_.after(kLinger, [this] { abort(); });
  }
  deadline_.after(kStallTimeout, [this] { abort(); });
  stream_->write_some(boost::asio::buffer(writing_) + written_,
                      [self = shared_from_this()](ErrorCode error, std::size_t size) {
                        error ? self->abort() : self->on_written(size);
                      });
}

void BodyWriter::on_written(std::size_t size) {
  written_ += size;
  if (written_ < writing_.size()) return write_more();
  written_ = 0;
  writing_ = std::exchange(waiting_, {});
  write_more();
  if (!ended_) listener_.on_written();
}

}  // namespace spoke::net
