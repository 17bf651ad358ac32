#include "shared/net/http_server.hpp"

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <sstream>

#include "shared/api/frames.hpp"
#include "shared/base/lifetime.hpp"
#include "shared/base/text.hpp"
#include "shared/net/beast_stream.hpp"
#include "shared/net/idle_connections.hpp"
#include "shared/os/log.hpp"
#include "shared/os/platform.hpp"

namespace spoke::net {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using namespace std::chrono_literals;

constexpr Duration kAcceptRetry = 100ms;
constexpr Duration kBetweenWarnings = 1min;
constexpr char kTlsHandshake = 0x16;  // The first byte of TLS, and of no HTTP request.
constexpr std::uint32_t kMaxHeadBytes = 16384;
constexpr std::size_t kMaxBufferBytes = 65536;  // The parser sets no limit on a chunk's header.

// Beast's string_body reserves the whole Content-Length, even when the body is read in pieces.
struct GrowingBody : http::string_body {
  // NOLINTNEXTLINE(readability-identifier-naming): the name that Beast looks for
  struct reader : http::string_body::reader {
    using http::string_body::reader::reader;
    static void init(const boost::optional<std::uint64_t>& /*length*/, ErrorCode& error) {
      error = {};
    }
  };
};

Failure too_large(std::int64_t max_bytes) {
  return fail(Errc::too_large, "the request is over the limit of " + format_bytes(max_bytes));
}

class Session : public HttpExchange, public std::enable_shared_from_this<Session> {
 public:
  Session(EventLoop& loop, Socket socket, HttpServer::Handler handler)
      : stream_(std::make_shared<Stream>(loop, std::move(socket))),
        beast_(stream_),
        idle_(loop, [this] { stream_->close(); }),
        handler_(std::move(handler)) {}

  void start(const TlsContext& tls, bool takes_plain) {
    idle_.wait(&IdleLimits::head_timeout);
    if (!tls) return read_head();
    if (!takes_plain) return accept_tls(tls);
    stream_->socket().async_receive(asio::buffer(&first_byte_, 1), Socket::message_peek,
                                    [self = shared_from_this(), tls](ErrorCode error, std::size_t) {
                                      if (error) return;
                                      self->first_byte_ == kTlsHandshake ? self->accept_tls(tls)
                                                                         : self->read_head();
                                    });
  }

  const HttpRequest& request() const override { return request_; }

  void read_body(std::int64_t max_bytes, OnBody done) override {
    read_piece(max_bytes, std::numeric_limits<std::size_t>::max(), std::move(done));
  }

  void read_piece(std::int64_t max_bytes, std::size_t piece_bytes, OnBody done) override {
    const bool first = !std::exchange(body_begun_, true);
    const auto limit = static_cast<std::uint64_t>(max_bytes);
    if (first && parser_->content_length().value_or(0) > limit) return done(too_large(max_bytes));
    idle_.wait(&IdleLimits::body_timeout);
    const Stream::Done read = [self = shared_from_this(),
                               wanted = Wanted{max_bytes, piece_bytes, std::move(done)}](
                                  ErrorCode error, std::size_t) { self->read_on(wanted, error); };
    if (!first) return read({}, 0);
    parser_->body_limit(limit);
    parser_->eager(true);
    // Beast reads no more at a time than the buffer has room for, which at first is 512 bytes.
    buffer_.reserve(std::min<std::uint64_t>(
        parser_->chunked() ? limit : parser_->content_length().value_or(0), kMaxBufferBytes));
    if (lower_ascii(request_.header("expect")) != "100-continue") return read({}, 0);
    response_ = {http::status::continue_, 11};
    http::async_write(beast_, response_, read);
  }

  bool has_read_body() const override { return parser_->is_done(); }

  std::shared_ptr<BodyWriter> respond_in_pieces(const HttpResponse& head) override {
    const bool chunked = !head.headers.contains("content-length") && parser_->get().version() >= 11;
    http::response<http::string_body> message;
    message.result(static_cast<unsigned>(head.status));
    for (const auto& [name, value] : head.headers) message.set(name, value);
    message.keep_alive(false);
    if (chunked) message.chunked(true);
    std::ostringstream text;
    text << message.base();
    return std::make_shared<BodyWriter>(stream_, text.str(), chunked);
  }

  void respond(HttpResponse response) override {
    response_ = {};
    response_.result(static_cast<unsigned>(response.status));
    for (const auto& [name, value] : response.headers) response_.set(name, value);
    response_.body() = std::move(response.body);
    response_.keep_alive(parser_->is_done() && parser_->keep_alive());
    response_.prepare_payload();
    if (request_.method == "HEAD") response_.body().clear();
    idle_.wait(&IdleLimits::body_timeout, response_.body().size());
    const Stream::Done written = [self = shared_from_this()](ErrorCode error, std::size_t) {
      if (error) return;
      self->idle_.wait(&IdleLimits::idle_timeout);
      if (!std::exchange(self->response_, {}).keep_alive()) {
        return self->stream_->finish([self](ErrorCode, std::size_t) {});
      }
      self->read_head();
    };
    http::async_write(beast_, response_, written);
  }

  void upgrade(const WebSocketOptions& options, OnWebSocket done) override {
    accept_websocket(stream_, request_.headers, options, std::move(done));
  }

 private:
  struct Wanted {
    std::int64_t max_bytes = 0;
    std::size_t piece_bytes = 0;
    OnBody done;
  };

  void accept_tls(const TlsContext& tls) {
    request_.secure = true;
    stream_->accept_tls(tls, [self = shared_from_this()](ErrorCode error, std::size_t) {
      if (!error) self->read_head();
    });
  }

  void read_on(const Wanted& wanted, ErrorCode error) {
    std::string& piece = parser_->get().body();
    if (!error && !parser_->is_done() && piece.size() < wanted.piece_bytes) {
      const Stream::Done more = [self = shared_from_this(), wanted](ErrorCode failure,
                                                                    std::size_t) {
        self->read_on(wanted, failure);
      };
      idle_.note_progress(piece.size());
      return http::async_read_some(beast_, buffer_, *parser_, more);
    }
    idle_.leave();
    if (error == http::error::body_limit || error == http::error::buffer_overflow) {
      return wanted.done(too_large(wanted.max_bytes));
    }
    if (error) return wanted.done(fail(Errc::invalid_request, "the request's body is cut short"));
    wanted.done(std::exchange(piece, {}));
  }

  void read_head() {
    parser_ = std::make_unique<http::request_parser<GrowingBody>>();
    body_begun_ = false;
    parser_->header_limit(kMaxHeadBytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());  // Until `read_body` knows it.
    const Stream::Done done = [self = shared_from_this()](ErrorCode error, std::size_t) {
      self->on_head(error);
    };
    http::async_read_header(beast_, buffer_, *parser_, done);
  }

  void on_head(ErrorCode error) {
    idle_.leave();
    if (error && !parser_->got_some()) return;
    if (error == http::error::header_limit) {
      return respond(
          json_response(fail(Errc::too_large, "the headers are over the limit of 16 KiB")));
    }
    const auto& head = parser_->get();
    auto target = error ? std::nullopt : parse_target(head.target());
    if (!target) {
      return respond(json_response(fail(Errc::invalid_request, "malformed HTTP request")));
    }
    request_.method = head.method_string();
    request_.target = std::move(*target);
    request_.headers.clear();
    for (const auto& field : head) {
      request_.headers[lower_ascii(field.name_string())] = field.value();
    }
    handler_(shared_from_this());
  }

  std::shared_ptr<Stream> stream_;
  BeastStream beast_;
  IdleConnections::Entry idle_;
  HttpServer::Handler handler_;
  boost::beast::flat_buffer buffer_{kMaxBufferBytes};
  std::unique_ptr<http::request_parser<GrowingBody>> parser_;
  char first_byte_ = 0;
  bool body_begun_ = false;
  HttpRequest request_;
  http::response<http::string_body> response_;
};

class Listener : public HttpServer {
 public:
  Listener(EventLoop& loop, const Endpoint& endpoint, TlsContext tls, Handler handler)
      : loop_(loop),
        acceptor_(loop.context(), resolve(loop, endpoint), listeners_reuse_addresses()),
        retry_(loop),
        takes_plain_(tls == nullptr),
        tls_(std::move(tls)),
        handler_(std::move(handler)) {
    accept();
  }

  Endpoint endpoint() const override {
    const auto bound = acceptor_.local_endpoint();
    return {bound.address().to_string(), bound.port()};
  }

  void use_tls(TlsContext tls) override { tls_ = std::move(tls); }

 private:
  static asio::ip::tcp::endpoint resolve(EventLoop& loop, const Endpoint& endpoint) {
    asio::ip::tcp::resolver resolver(loop.context());
    const auto found = resolver.resolve(endpoint.host, std::to_string(endpoint.port),
                                        asio::ip::tcp::resolver::numeric_service);
    return *found.begin();
  }

  void accept() {
    acceptor_.async_accept(lifetime_.guard([this](ErrorCode error, Socket socket) {
      if (error) return recover_from(error);
      std::ignore = socket.set_option(asio::ip::tcp::no_delay(true), error);
      auto handle = lifetime_.guard(handler_);
      std::make_shared<Session>(loop_, std::move(socket), handle)->start(tls_, takes_plain_);
      accept();
    }));
  }

  void recover_from(ErrorCode error) {
    if (const auto now = std::chrono::steady_clock::now(); now >= next_warning_) {
      next_warning_ = now + kBetweenWarnings;
      log::warn("cannot accept a connection: {}", error.message());
    }
    if (error == asio::error::no_descriptors && IdleConnections::of(loop_).close_oldest())
      return accept();
    retry_.after(kAcceptRetry, [this] { accept(); });
  }

  EventLoop& loop_;
  asio::ip::tcp::acceptor acceptor_;
  Timer retry_;
  std::chrono::steady_clock::time_point next_warning_;
  bool takes_plain_;
  TlsContext tls_;
  Handler handler_;
  Lifetime lifetime_;
};

}  // namespace

HttpResponse json_response(const Result<Json>& result) {
  HttpResponse response{.headers = {{"content-type", "application/json"},
                                    {"cache-control", "no-store"},
                                    {"x-content-type-options", "nosniff"}}};
  response.body = (result ? dump_json(*result) : error_body(result.error())) + "\n";
  if (result) return response;
  response.status = http_status(result.error().code);
  if (response.status == 401) response.headers["www-authenticate"] = R"(Bearer realm="spoke")";
  if (const auto wait = result.error().retry_after_ms) {
    response.headers["retry-after"] = std::to_string((*wait + 999) / 1000);
  }
  return response;
}

Result<std::unique_ptr<HttpServer>> HttpServer::listen(EventLoop& loop, const Endpoint& endpoint,
                                                       TlsContext tls, Handler handler) {
  try {
    return std::make_unique<Listener>(loop, endpoint, std::move(tls), std::move(handler));
  } catch (const boost::system::system_error& error) {
    return fail(Errc::unavailable, fmt::format("cannot listen on {}: {}", to_string(endpoint),
                                               error.code().message()));
  }
}

}  // namespace spoke::net
