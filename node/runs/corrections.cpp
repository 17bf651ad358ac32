#include "node/runs/corrections.hpp"

#include "shared/api/messages.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {

void Corrections::on_changed(const Run& run) {
  pending_ = run.pending_corrections;
  fetch_next();
}

void Corrections::on_attached() {
  connection_.renew();
  fetching_ = false;
  fetch_next();
}

void Corrections::offer_to(std::function<void(const Message&)> offer) {
  offer_ = std::move(offer);
  fetch_next();
}

void Corrections::fetch_next() {
  const auto next = std::ranges::find_if(
      pending_, [this](const MessageId& id) { return !offered_.contains(id); });
  if (!offer_ || fetching_ || next == pending_.end() || !hub_.is_online()) return;
  fetching_ = true;
  const auto on_fetched = [this, id = *next](const Result<OneMessage>& fetched) {
    fetching_ = false;
    offered_.insert(id);
    if (fetched) {
      offer_(fetched->message);
    } else {
      log::warn("a correction to {} cannot be read: {}", run_.value, fetched.error().message);
    }
    fetch_next();
  };
  hub_.call_or_resync(api::kMessagesGet, {*next}, connection_.guard(on_fetched), ActingAs{run_});
}

}  // namespace spoke::node
