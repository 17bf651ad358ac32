#include "shared/net/dial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/read_until.hpp>
#include <boost/asio/ssl/error.hpp>
#include <boost/asio/write.hpp>

#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/net/http_client.hpp"
#include "shared/net/pinned_certificate.hpp"
#include "shared/net/proxy.hpp"
#include "shared/net/race.hpp"
#include "shared/net/stream.hpp"

namespace spoke::net {
namespace {

namespace asio = boost::asio;

constexpr Duration kDialTimeout = std::chrono::seconds(15);
constexpr Duration kHeadStart{250};  // As RFC 8305 advises.
constexpr std::size_t kMaxProxyReplyBytes = 16384;

// IPv6 and IPv4 in turn, so that a family with no route delays the other only once.
std::vector<asio::ip::tcp::endpoint> interleaved(
    const asio::ip::tcp::resolver::results_type& found) {
  std::vector<asio::ip::tcp::endpoint> all(found.begin(), found.end());
  for (auto last = all.begin(); last != all.end(); ++last) {
    const auto other = std::find_if(
        last, all.end(), [&](const auto& each) { return each.protocol() != last->protocol(); });
    if (other != all.end()) std::rotate(last + 1, other, other + 1);
  }
  return all;
}

class Dialler : public std::enable_shared_from_this<Dialler> {
 public:
  Dialler(EventLoop& loop, Url url, Pins pins, AddressCheck is_allowed, OnDialled done)
      : loop_(loop),
        url_(std::move(url)),
        pins_(std::move(pins)),
        is_allowed_(std::move(is_allowed)),
        done_(std::move(done)),
        resolver_(loop.context()),
        deadline_(loop) {}

  void resolve() {
    auto proxy = proxy_for(url_, is_allowed_ ? Environment() : current_environment());
    if (!proxy) return end(fail(proxy.error()));
    proxy_ = *proxy;
    deadline_.after(kDialTimeout, [this] { unreachable("no answer"); });
    const Endpoint& next = proxy_ ? proxy_->endpoint : url_.endpoint;
    resolver_.async_resolve(next.host, std::to_string(next.port),
                            asio::ip::tcp::resolver::numeric_service,
                            then([this](const auto& found) { connect(found); }));
  }

 private:
  // A handler that goes on only if the step worked and the deadline has not passed.
  template <class Next>
  struct Step {
    std::shared_ptr<Dialler> self;
    Next next;

    template <class Value>
    void operator()(ErrorCode error, const Value& value) const {
      if (!self->done_) return;
      error ? self->on_error(error) : next(value);
    }
  };

  template <class Next>
  Step<Next> then(Next next) {
    return {shared_from_this(), std::move(next)};
  }

  void connect(const asio::ip::tcp::resolver::results_type& found) {
    if (found.empty()) return unreachable("it has no address");
    auto all = interleaved(found);
    std::erase_if(all, [this](const auto& each) {
      return is_allowed_ && !is_allowed_(each.address().to_string());
    });
    if (all.empty()) {
      return end(fail(Errc::forbidden, authority(url_) + " has no address that is allowed"));
    }
    race(
        loop_, all.size(), kHeadStart,
        [self = shared_from_this(), all](std::size_t index, OnDialled done) {
          if (self->done_) self->attempt(all[index], std::move(done));
        },
        [self = shared_from_this()](std::size_t, Result<std::shared_ptr<Stream>> stream) {
          if (self->done_) self->on_connected(std::move(stream));
        });
  }

  void attempt(const asio::ip::tcp::endpoint& address, OnDialled done) {
    const auto stream = std::make_shared<Stream>(loop_, Socket(loop_.context()));
    attempts_.push_back(stream);
    stream->socket().async_connect(address, [stream, done = std::move(done)](ErrorCode error) {
      error ? done(fail(Errc::unavailable, error.message())) : done(stream);
    });
  }

  void on_connected(Result<std::shared_ptr<Stream>> stream) {
    if (!stream) return unreachable(stream.error().message);
    stream_ = std::move(*stream);
    ErrorCode ignored;
    std::ignore = stream_->socket().set_option(asio::ip::tcp::no_delay(true), ignored);
    proxy_ ? send_proxy_request(*proxy_) : secure();
  }

  void send_proxy_request(const Url& proxy) {
    text_ = fmt::format("CONNECT {0} HTTP/1.1\r\nHost: {0}\r\nUser-Agent: {1}\r\n",
                        to_string(url_.endpoint), user_agent());
    if (!proxy.user_info.empty()) {
      text_ += fmt::format("Proxy-Authorization: Basic {}\r\n", to_base64(proxy.user_info));
    }
    text_ += "\r\n";
    asio::async_write(stream_->socket(), asio::buffer(text_),
                      then([this](std::size_t) { read_proxy_reply(); }));
  }

  void read_proxy_reply() {
    text_.clear();
    asio::async_read_until(stream_->socket(), asio::dynamic_buffer(text_, kMaxProxyReplyBytes),
                           "\r\n\r\n", then([this](std::size_t) {
                             const std::string status = text_.substr(0, text_.find('\r'));
                             const auto words = split(status, " ");
                             if (words.size() > 1 && words[1] == "200") return secure();
                             unreachable("it answered " + status);
                           }));
  }

  void secure() {
    if (!url_.secure) return end(stream_);
    const TlsContext tls = client_tls(url_.endpoint.host, pins_);
    if (!pins_.empty()) ask_for_pinned_certificate(tls);
    stream_->connect_tls(tls, url_.endpoint.host, then([this](std::size_t) { end(stream_); }));
  }

  void on_error(ErrorCode error) {
    if (stream_ && stream_->certificate_was_refused()) {
      return end(untrusted_certificate(authority(url_)));
    }
    if (error.category() != asio::error::get_ssl_category()) return unreachable(error.message());
    unreachable(error.message(), "check that the port serves https");
  }

  void unreachable(const std::string& cause, std::optional<std::string> hint = std::nullopt) {
    const auto via = proxy_ ? " through the proxy " + authority(*proxy_) : "";
    end(fail({.code = Errc::unavailable,
              .message = fmt::format("cannot reach {}{}: {}", authority(url_), via, cause),
              .hint = std::move(hint)}));
  }

  void end(Result<std::shared_ptr<Stream>> result) {
    deadline_.cancel();
    for (const auto& attempt : attempts_) {
      if (!result || attempt != *result) attempt->close();
    }
    attempts_.clear();
    std::exchange(done_, nullptr)(std::move(result));
  }

  EventLoop& loop_;
  Url url_;
  Pins pins_;
  AddressCheck is_allowed_;  // May be null.
  OnDialled done_;
  std::vector<std::shared_ptr<Stream>> attempts_;
  std::shared_ptr<Stream> stream_;  // The one that connected first.
  asio::ip::tcp::resolver resolver_;
  Timer deadline_;
  std::optional<Url> proxy_;
  std::string text_;
};

}  // namespace

void dial(EventLoop& loop, const Url& url, const Pins& pins, OnDialled done) {
  loop.post([dialler = std::make_shared<Dialler>(loop, url, pins, nullptr, std::move(done))] {
    dialler->resolve();
  });
}

void dial_checked(EventLoop& loop, const Url& url, AddressCheck is_allowed, OnDialled done) {
  loop.post([dialler = std::make_shared<Dialler>(loop, url, Pins(), std::move(is_allowed),
                                                 std::move(done))] { dialler->resolve(); });
}

}  // namespace spoke::net
