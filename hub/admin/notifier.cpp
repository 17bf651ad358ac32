#include "hub/admin/notifier.hpp"

#include "hub/changes/founding.hpp"
#include "shared/net/ntfy.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {
namespace {

constexpr Duration kNoticePause{200};
constexpr int kMostAttempts = 4;
constexpr Duration kAttemptPause = std::chrono::seconds(15);

// The public server takes 250 messages a day from one address, and the beacon needs some of them.
// Half of the rest is kept for approvals and questions.
constexpr std::size_t kMostPublicADay = 200;

}  // namespace

Notifier::Notifier(const Services& services, const OwnAddresses& here)
    : services_(services), here_(here), timer_(services.loop) {
  ring();
}

void Notifier::ring() {
  has_rung_ = true;
  if (!std::exchange(is_looking_, true)) timer_.after(kNoticePause, [this] { look(); });
}

void Notifier::stop() {
  is_looking_ = true;
  timer_.cancel();
  retries_.clear();
  lifetime_.renew();
}

void Notifier::look() {
  using Next = std::optional<NextNotice>;
  has_rung_ = false;
  services_.store.read<Next>(next_notice, lifetime_.guard([this](const Result<Next>& found) {
    const Next next = found.value_or(std::nullopt);
    if (next && next->due_at <= services_.store.now()) return settle(next->workspace);
    is_looking_ = false;
    if (!found || next || has_rung_) ring();
  }));
}

void Notifier::settle(WorkspaceId workspace) {
  using ForPhone = std::optional<PhoneNotification>;
  services_.store.write<ForPhone>(
      {.workspace = workspace},
      [own = here_.url](Tx& tx) { return notify_next_member(tx, invite_base(tx, own)); },
      lifetime_.guard([this](const Result<ForPhone>& settled) {
        const ForPhone for_phone = settled.value_or(std::nullopt);
        if (for_phone && may_send(*for_phone)) send(*for_phone, 1);
        timer_.after(settled ? Duration{} : kNoticePause, [this] { look(); });
      }));
}

bool Notifier::may_send(const PhoneNotification& notification) {
  if (here_.ntfy && here_.ntfy->empty()) return false;
  if (!notification.topic_url.starts_with(std::string(kPublicNtfy) + "/")) return true;
  const TimePoint now = current_time();
  std::erase_if(sent_to_public_server_,
                [&](TimePoint at) { return now - at > std::chrono::days(1); });
  if (sent_to_public_server_.size() >= kMostPublicADay / (notification.is_pressing ? 1 : 2)) {
    log::warn("a phone was not notified: the public ntfy server has had its share for the day");
    return false;
  }
  sent_to_public_server_.push_back(now);
  return true;
}

void Notifier::send(const PhoneNotification& notification, int attempt) {
  const auto on_sent = [this, notification, attempt](const Result<>& sent) {
    if (sent) return;
    log::warn("cannot notify a phone: {}", sent.error().message);
    if (attempt == kMostAttempts) return;
    const auto retry = retries_.emplace(retries_.end(), services_.loop);
    retry->after(kAttemptPause, [this, retry, notification, attempt] {
      send(notification, attempt + 1);
      retries_.erase(retry);
    });
  };
  net::publish_to_ntfy(services_.loop, notification.topic_url,
                       {{"x-title", "Spoke"}, {"x-click", notification.url}}, notification.text,
                       lifetime_.guard(on_sent));
}

}  // namespace spoke::hub
