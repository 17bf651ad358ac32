#include "hub/dispatch/subscription.hpp"

#include "hub/dispatch/log_tail.hpp"

namespace spoke::hub {

bool revokes(const LoggedEvent& event, const Credential& credential) {
  const std::string& subject = event.subject;
  return subject == credential.principal_id.value || subject == credential.id.value ||
         credential.node_id == NodeId{subject};
}

Subscription::Subscription(Dispatcher& dispatcher, CredentialId credential, Follow follow,
                           Reader reader)
    : dispatcher_(dispatcher),
      credential_(std::move(credential)),
      follow_(std::move(follow)),
      reader_(std::move(reader)) {}

void Subscription::offer(const SharedEvent& event) {
  in_doubt_ = in_doubt_ || event->seq == kNewEpochSeq;
  last_seq_ = std::max(last_seq_.value_or(0), event->seq);
  if (reading_ || in_doubt_ || event->seq != follow_.after + 1 || !reader_.has_room()) {
    return catch_up();
  }
  follow_.after = event->seq;
  if (should_hear(follow_, *event)) reader_.deliver(event);
}

void Subscription::catch_up() {
  const bool is_current = !in_doubt_ && last_seq_ && follow_.after >= *last_seq_;
  if (reading_ || is_current || !reader_.has_room()) return;
  in_doubt_ = false;
  reading_ = true;
  dispatcher_.read<Replay>(
      credential_,
      [credential = credential_, follow = follow_, epoch = epoch_](ReadTx& tx) {
        return replay(tx, credential, follow, epoch);
      },
      [weak = weak_from_this()](const Result<Replay>& stretch) {
        if (const auto self = weak.lock()) self->on_replayed(stretch);
      });
}

void Subscription::on_replayed(const Result<Replay>& stretch) {
  if (!stretch) return reader_.on_failed(stretch.error());
  for (const SharedEvent& event : stretch->events) reader_.deliver(event);
  follow_.after = stretch->reached;
  epoch_ = stretch->epoch;
  last_seq_ = std::max(last_seq_.value_or(0), stretch->last_seq);
  reading_ = false;
  catch_up();
}

}  // namespace spoke::hub
