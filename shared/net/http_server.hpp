#pragma once

#include <functional>
#include <memory>

#include "shared/base/json.hpp"
#include "shared/net/body_writer.hpp"
#include "shared/net/event_loop.hpp"
#include "shared/net/http.hpp"
#include "shared/net/tls.hpp"
#include "shared/net/websocket.hpp"

namespace spoke::net {

// One request, of which only the head has been read, so that an unauthenticated body is never read.
// Answer it once, with a `respond` or `upgrade`; dropping it closes the connection.
class HttpExchange {
 public:
  using OnBody = std::function<void(Result<std::string>)>;

  virtual ~HttpExchange() = default;

  virtual const HttpRequest& request() const = 0;
  virtual void read_body(std::int64_t max_bytes, OnBody done) = 0;

  // The next part of a body of up to `max_bytes`: `piece_bytes` or a little more, or all the rest.
  virtual void read_piece(std::int64_t max_bytes, std::size_t piece_bytes, OnBody done) = 0;
  virtual bool has_read_body() const = 0;

  virtual void respond(HttpResponse response) = 0;

  // The body follows through the writer, in chunks unless `head` has a content-length.
  virtual std::shared_ptr<BodyWriter> respond_in_pieces(const HttpResponse& head) = 0;

  virtual void upgrade(const WebSocketOptions& options, OnWebSocket done) = 0;
};

using Exchange = std::shared_ptr<HttpExchange>;

// The result with 200, or {"error": ...} with its status.
HttpResponse json_response(const Result<Json>& result);

class HttpServer {
 public:
  using Handler = std::function<void(const Exchange&)>;

  // Plain HTTP if `tls` is null.
  static Result<std::unique_ptr<HttpServer>> listen(EventLoop& loop, const Endpoint& endpoint,
                                                    TlsContext tls, Handler handler);

  // Stops accepting and handling requests. Those already handed over can still be answered.
  virtual ~HttpServer() = default;

  virtual Endpoint endpoint() const = 0;

  // For connections from now on. A plain listener then takes both plain HTTP and TLS.
  virtual void use_tls(TlsContext tls) = 0;
};

}  // namespace spoke::net
