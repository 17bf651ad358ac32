#include "shared/net/websocket.hpp"

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <deque>
#include <utility>

#include "shared/api/frames.hpp"
#include "shared/base/text.hpp"
#include "shared/net/beast_stream.hpp"
#include "shared/net/dial.hpp"
#include "shared/net/http_client.hpp"

namespace spoke::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using namespace std::chrono_literals;

constexpr Duration kHandshakeTimeout = 15s;
constexpr Duration kCloseTimeout = 3s;
constexpr std::size_t kBatchBytes = 65536;
constexpr std::size_t kKeptBufferBytes = 65536;

// Beast allows one read, one write, one ping and one close at a time; the flags keep to that.
class Connection : public WebSocket, public std::enable_shared_from_this<Connection> {
 public:
  Connection(std::shared_ptr<Stream> stream, const WebSocketOptions& options)
      : stream_(std::move(stream)), socket_(stream_), options_(options), timer_(stream_->loop()) {
    socket_.read_message_max(0);  // Ours is checked while reading, so that we can say why.
    socket_.auto_fragment(false);
    timer_.after(kHandshakeTimeout, [this] { stream_->close(); });
  }

  void accept(const Headers& headers, OnWebSocket done) {
    http::request<http::empty_body> request(http::verb::get, "/", 11);
    for (const auto& [name, value] : headers) request.set(name, value);
    socket_.async_accept(request,
                         [self = shared_from_this(), done = std::move(done)](ErrorCode error) {
                           if (error) return done(fail(Errc::invalid_request, error.message()));
                           done(self);
                         });
  }

  void connect(const Url& url, const Headers& headers, OnWebSocket done) {
    socket_.set_option(
        websocket::stream_base::decorator([headers](websocket::request_type& request) {
          request.set(http::field::user_agent, user_agent());
          for (const auto& [name, value] : headers) request.set(name, value);
        }));
    const auto response = std::make_shared<websocket::response_type>();
    socket_.async_handshake(
        *response, authority(url), url.path.empty() ? "/" : url.path,
        [self = shared_from_this(), response, done = std::move(done)](ErrorCode error) {
          if (!error) return done(self);
          if (error != websocket::error::upgrade_declined) {
            return done(fail(Errc::unavailable, "the connection failed: " + error.message()));
          }
          const auto refusal =
              http_result(static_cast<int>(response->result_int()), response->body());
          done(refusal ? fail(Errc::unavailable, "the server is no WebSocket")
                       : fail(refusal.error()));
        });
  }

  void start(Handlers handlers) override {
    handlers_ = std::move(handlers);
    check_heartbeat();
    read();
  }

  void send(std::shared_ptr<const std::string> frame) override {
    if (why_) return;
    if (queued_bytes_ > kMaxReplyBytes) return abort("the peer reads too slowly");
    queued_bytes_ += std::ssize(*frame);
    queue_.push_back(std::move(frame));
    write_soon();
  }

  std::int64_t queued_bytes() const override { return queued_bytes_; }

  void pause_reading(bool paused) override {
    paused_ = paused;
    read();
  }

  void close(Closed why) override {
    // No close frame may carry this code, so the socket is just closed.
    if (why.code == kCloseLost) return abort(why.reason);
    if (why_) return;
    why_ = std::move(why);
    timer_.after(kCloseTimeout, [this] { abort(""); });
    write_soon();
  }

 private:
  struct Progress {
    std::uint64_t read = 0;
    std::uint64_t written = 0;
    std::uint64_t messages = 0;
    bool in_message = false;
  };

  void check_heartbeat() {
    const Progress now{stream_->bytes_read(), stream_->bytes_written(), messages_written_,
                       queued_bytes_ > 0};
    const Progress then = std::exchange(at_last_beat_, now);
    // A ping cannot overtake a message that is being written, so write progress counts instead.
    const bool taking =
        then.in_message && now.messages == then.messages && now.written != then.written;
    // While reading is paused we cannot see a pong, so an empty send queue counts instead.
    const bool excused = paused_ && queued_bytes_ == 0;
    silent_beats_ = now.read != then.read || taking || excused ? 0 : silent_beats_ + 1;
    if (silent_beats_ >= kMissedHeartbeats) return abort("no heartbeat came in time");
    timer_.after(options_.heartbeat, [this] {
      if (!std::exchange(pinging_, true)) {
        socket_.async_ping({}, [self = shared_from_this()](ErrorCode) { self->pinging_ = false; });
      }
      check_heartbeat();
    });
  }

  void read() {
    if (reading_ || paused_ || why_) return;
    reading_ = true;
    socket_.async_read_some(
        input_, kBatchBytes,
        [self = shared_from_this()](ErrorCode error, std::size_t) { self->on_read(error); });
  }

  void on_read(ErrorCode error) {
    if (error == websocket::error::closed && !why_) {
      why_ = {socket_.reason().code, socket_.reason().reason.c_str()};
    }
    if (error) return abort(error.message());
    if (why_) return;
    if (std::cmp_greater(input_.size(), options_.max_message_bytes)) {
      if (handlers_.on_too_large) handlers_.on_too_large();
      return close({kCloseTooLarge, fmt::format("the message is over the limit of {}",
                                                format_bytes(options_.max_message_bytes))});
    }
    if (socket_.is_message_done()) {
      handlers_.on_message({static_cast<const char*>(input_.data().data()), input_.size()});
      input_.clear();
      if (input_.capacity() > kKeptBufferBytes) input_.shrink_to_fit();
    }
    reading_ = false;
    read();
  }

  // Waiting for the loop's next turn lets the frames of one commit leave together.
  void write_soon() {
    if (std::exchange(writing_, true)) return;
    stream_->loop().post([self = shared_from_this()] { self->write(); });
  }

  void write() {
    if (queue_.empty()) {
      writing_ = why_.has_value();
      if (why_ && !ended_) send_close_frame(*why_);
      return;
    }
    const auto message = take_batch();
    socket_.async_write(boost::asio::buffer(*message),
                        [self = shared_from_this(), message](ErrorCode error, std::size_t) {
                          if (error) return self->on_write_failed(error);
                          self->queued_bytes_ -= self->bytes_in_batch_;
                          ++self->messages_written_;
                          if (!self->why_ && self->handlers_.on_written)
                            self->handlers_.on_written();
                          self->write();
                        });
  }

  // The peer may have closed with a reason, which the pending read is about to report.
  void on_write_failed(ErrorCode error) {
    if (!reading_ || why_) return abort(error.message());
    timer_.after(kCloseTimeout, [this, error] { abort(error.message()); });
  }

  std::shared_ptr<const std::string> take_batch() {
    auto first = std::move(queue_.front());
    queue_.pop_front();
    bytes_in_batch_ = std::ssize(*first);
    const auto fits = [&](std::size_t size) {
      return !queue_.empty() && size + queue_.front()->size() < kBatchBytes;
    };
    if (!options_.batch || !fits(first->size())) return first;
    std::string batch = "[";
    batch.reserve(std::min(kBatchBytes, static_cast<std::size_t>(queued_bytes_) + queue_.size()) +
                  2);
    batch += *first;
    for (; fits(batch.size()); queue_.pop_front()) {
      batch += ',';
      batch += *queue_.front();
      bytes_in_batch_ += std::ssize(*queue_.front());
    }
    return std::make_shared<const std::string>(std::move(batch += ']'));
  }

  void send_close_frame(const Closed& why) {
    const auto reason = cut_text(why.reason, websocket::reason_string::static_capacity);
    socket_.async_close({static_cast<websocket::close_code>(why.code), reason},
                        [self = shared_from_this()](ErrorCode) { self->abort(""); });
  }

  void abort(const std::string& cause) {
    if (std::exchange(ended_, true)) return;
    if (!why_) why_ = {kCloseLost, cause};
    timer_.cancel();
    stream_->close();
    stream_->loop().post([self = shared_from_this(), why = *why_] {
      const auto handlers = std::exchange(self->handlers_, {});
      if (handlers.on_closed) handlers.on_closed(why);
    });
  }

  std::shared_ptr<Stream> stream_;
  websocket::stream<BeastStream, false> socket_;
  WebSocketOptions options_;
  Timer timer_;
  Handlers handlers_;
  boost::beast::flat_buffer input_;
  std::deque<std::shared_ptr<const std::string>> queue_;
  std::int64_t queued_bytes_ = 0;
  std::int64_t bytes_in_batch_ = 0;
  std::uint64_t messages_written_ = 0;
  Progress at_last_beat_{};
  int silent_beats_ = 0;
  std::optional<Closed> why_;
  bool reading_ = false;
  bool writing_ = false;
  bool pinging_ = false;
  bool paused_ = false;
  bool ended_ = false;
};

}  // namespace

void accept_websocket(std::shared_ptr<Stream> stream, const Headers& headers,
                      const WebSocketOptions& options, OnWebSocket done) {
  std::make_shared<Connection>(std::move(stream), options)->accept(headers, std::move(done));
}

void upgrade_to_websocket(std::shared_ptr<Stream> stream, const Url& url, const Headers& headers,
                          const WebSocketOptions& options, OnWebSocket done) {
  std::make_shared<Connection>(std::move(stream), options)->connect(url, headers, std::move(done));
}

void connect_websocket(EventLoop& loop, const Url& url, const Pins& pins, const Headers& headers,
                       const WebSocketOptions& options, OnWebSocket done) {
  dial(loop, url, pins, [=, done = std::move(done)](Result<std::shared_ptr<Stream>> stream) {
    if (!stream) return done(fail(stream.error()));
    upgrade_to_websocket(std::move(*stream), url, headers, options, done);
  });
}

}  // namespace spoke::net
