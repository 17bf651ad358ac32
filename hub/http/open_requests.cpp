#include "hub/http/open_requests.hpp"

#include "shared/api/frames.hpp"

namespace spoke::hub {
namespace {

constexpr int kFirstErrorStatus = 400;

template <class T>
std::shared_ptr<T> holding(Quota::Ticket ticket, std::shared_ptr<T> thing) {
  const auto both = std::make_shared<std::pair<Quota::Ticket, std::shared_ptr<T>>>(
      std::move(ticket), std::move(thing));
  return {both, both->second.get()};
}

class Followed : public OpenRequest {
 public:
  Followed(net::Exchange exchange, Metrics& metrics, std::shared_ptr<void> counted)
      : exchange_(std::move(exchange)), metrics_(metrics), counted_(std::move(counted)) {}

  void hold(Quota::Ticket ticket) override { ticket_ = std::move(ticket); }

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
      if (!refusal) metrics_.count_refusal(refusal.error().code);
    }
    ticket_.reset();
    exchange_->respond(std::move(response));
  }

  std::shared_ptr<net::BodyWriter> respond_in_pieces(const net::HttpResponse& head) override {
    return holding(std::move(ticket_), exchange_->respond_in_pieces(head));
  }

  void upgrade(const net::WebSocketOptions& options, net::OnWebSocket done) override {
    exchange_->upgrade(options, [ticket = std::move(ticket_), done = std::move(done)](
                                    Result<std::shared_ptr<net::WebSocket>> socket) mutable {
      if (socket) *socket = holding(std::move(ticket), std::move(*socket));
      done(std::move(socket));
    });
  }

 private:
  net::Exchange exchange_;
  Metrics& metrics_;
  std::shared_ptr<void> counted_;
  Quota::Ticket ticket_;
};

}  // namespace

std::shared_ptr<OpenRequest> OpenRequests::follow(net::Exchange exchange) {
  return std::make_shared<Followed>(std::move(exchange), metrics_, counted_);
}

}  // namespace spoke::hub
