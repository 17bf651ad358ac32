#include "hub/http/open_requests.hpp"

#include "shared/api/frames.hpp"

namespace spoke::hub {
namespace {

constexpr int kFirstErrorStatus = 400;

template <class T>
std::shared_ptr<T> holding(Quota::Permit permit, std::shared_ptr<T> thing) {
  const auto both = std::make_shared<std::pair<Quota::Permit, std::shared_ptr<T>>>(
      std::move(permit), std::move(thing));
  return {both, both->second.get()};
}

class Followed : public OpenRequest {
 public:
  Followed(net::Exchange exchange, Counters& counters, std::shared_ptr<void> counted)
      : exchange_(std::move(exchange)), counters_(counters), counted_(std::move(counted)) {}

  void hold(Quota::Permit permit) override { permit_ = std::move(permit); }

  const net::HttpRequest& request() const override { return exchange_->request(); }
  bool has_read_body() const override { return exchange_->has_read_body(); }

  void read_body(std::int64_t max_bytes, OnBody done) override {
    exchange_->read_body(max_bytes, std::move(done));
  }

  void read_piece(std::int64_t max_bytes, std::size_t piece_bytes, OnBody done) override {
    exchange_->read_piece(max_bytes, piece_bytes, std::move(done));
  }

  void respond(net::HttpResponse response) override {
    if (response.status >= kFirstErrorStatus) {
      const auto refusal = http_result(response.status, response.body);
      if (!refusal) counters_.count_refusal(refusal.error().code);
    }
    permit_.reset();
    exchange_->respond(std::move(response));
  }

  std::shared_ptr<net::BodyWriter> respond_in_pieces(const net::HttpResponse& head) override {
    return holding(std::move(permit_), exchange_->respond_in_pieces(head));
  }

  void upgrade(const net::WebSocketOptions& options, net::OnWebSocket done) override {
    exchange_->upgrade(options, [permit = std::move(permit_), done = std::move(done)](
                                    Result<std::shared_ptr<net::WebSocket>> socket) mutable {
      if (socket) *socket = holding(std::move(permit), std::move(*socket));
      done(std::move(socket));
    });
  }

 private:
  net::Exchange exchange_;
  Counters& counters_;
  std::shared_ptr<void> counted_;
  Quota::Permit permit_;
};

}  // namespace

std::shared_ptr<OpenRequest> OpenRequests::follow(net::Exchange exchange) {
  return std::make_shared<Followed>(std::move(exchange), counters_, counted_);
}

}  // namespace spoke::hub
