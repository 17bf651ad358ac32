#include "shared/net/http_client.hpp"

#include <fmt/core.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "shared/base/text.hpp"
#include "shared/net/beast_stream.hpp"
#include "shared/os/system.hpp"

namespace spoke::net {
namespace {

namespace http = boost::beast::http;

constexpr Duration kAnswerTimeout = std::chrono::seconds(15);
constexpr std::size_t kMaxBufferBytes = 65536;

class Post : public std::enable_shared_from_this<Post> {
 public:
  Post(std::shared_ptr<Stream> stream, std::function<void(Result<HttpResponse>)> done)
      : stream_(std::move(stream)),
        beast_(stream_),
        deadline_(stream_->loop()),
        done_(std::move(done)) {}

  void send(const Url& url, const Headers& headers, std::string body,
            std::int64_t most_reply_bytes) {
    request_ = {http::verb::post, url.path, 11, std::move(body)};
    request_.set(http::field::host, authority(url));
    request_.set(http::field::user_agent, user_agent());
    for (const auto& [name, value] : headers) request_.set(name, value);
    request_.prepare_payload();
    parser_.body_limit(static_cast<std::uint64_t>(most_reply_bytes));
    deadline_.after(kAnswerTimeout, [this] {
      timed_out_ = true;
      stream_->close();
    });
    const Stream::Done written = [self = shared_from_this()](ErrorCode error, std::size_t) {
      error ? self->end(error) : self->read();
    };
    http::async_write(beast_, request_, written);
  }

 private:
  void read() {
    const Stream::Done done = [self = shared_from_this()](ErrorCode error, std::size_t) {
      self->end(error);
    };
    http::async_read(beast_, buffer_, parser_, done);
  }

  void end(ErrorCode error) {
    deadline_.cancel();
    if (error) {
      return done_(fail(Errc::unavailable,
                        fmt::format("cannot reach {}: {}", std::string(request_[http::field::host]),
                                    timed_out_ ? "no answer" : error.message())));
    }
    auto& message = parser_.get();
    HttpResponse response{.status = static_cast<int>(message.result_int()),
                          .body = std::move(message.body())};
    for (const auto& field : message) {
      response.headers[lower_ascii(field.name_string())] = field.value();
    }
    done_(std::move(response));
  }

  std::shared_ptr<Stream> stream_;
  BeastStream beast_;
  Timer deadline_;
  std::function<void(Result<HttpResponse>)> done_;
  http::request<http::string_body> request_;
  boost::beast::flat_buffer buffer_{kMaxBufferBytes};
  http::response_parser<http::string_body> parser_;
  bool timed_out_ = false;
};

}  // namespace

std::string user_agent() {
  return "spoke/" + spoke_version();
}

void post(std::shared_ptr<Stream> stream, const Url& url, const Headers& headers, std::string body,
          std::function<void(Result<HttpResponse>)> done, std::int64_t most_reply_bytes) {
  std::make_shared<Post>(std::move(stream), std::move(done))
      ->send(url, headers, std::move(body), most_reply_bytes);
}

}  // namespace spoke::net
