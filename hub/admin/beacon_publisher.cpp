#include "hub/admin/beacon_publisher.hpp"

#include "hub/changes/beacon.hpp"
#include "hub/store/rows/workspaces.hpp"
#include "shared/crypto/beacon.hpp"
#include "shared/net/ntfy.hpp"
#include "shared/os/log.hpp"

namespace spoke::hub {
namespace {

constexpr Duration kLookPause = std::chrono::seconds(1);

// By default an ntfy server keeps a message for 12 hours, and takes a request every 5 seconds.
constexpr Duration kRepeatPause = std::chrono::hours(6);
constexpr Duration kFirstRetryPause = std::chrono::seconds(10);
constexpr Duration kLongestRetryPause = std::chrono::minutes(5);

// So many fit in the 4,096 bytes of one of its messages.
constexpr std::size_t kMostPublishedAddresses = 8;

}  // namespace

struct BeaconPublisher::Wanted {
  std::vector<Beacon> beacons;
  std::vector<std::string> addresses;
  std::string private_key;
};

BeaconPublisher::BeaconPublisher(const Services& services, const OwnAddresses& here)
    : services_(services), here_(here), timer_(services.loop) {
  look();
}

void BeaconPublisher::stop() {
  timer_.cancel();
  lifetime_.renew();
}

void BeaconPublisher::look() {
  const auto read = [here = here_](ReadTx& tx) {
    if (here.beacon.empty() && !load_fact(tx, HubFact::share_url)) return Wanted{};
    Wanted wanted{
        {}, all_addresses(tx, here.all), load_fact(tx, HubFact::private_key).value_or("")};
    wanted.addresses.resize(std::min(wanted.addresses.size(), kMostPublishedAddresses));
    for (const Workspace& workspace : all_workspaces(tx)) {
      tx.workspace = workspace.id;
      if (const auto beacon = current_beacon(tx, here.beacon)) wanted.beacons.push_back(*beacon);
    }
    return wanted;
  };
  services_.store.read<Wanted>(read, lifetime_.guard([this](const Result<Wanted>& wanted) {
    timer_.after(kLookPause, [this] { look(); });
    if (!wanted) return;
    for (const Beacon& beacon : wanted->beacons) publish(*wanted, beacon);
  }));
}

void BeaconPublisher::publish(const Wanted& wanted, const Beacon& beacon) {
  const TimePoint now = current_time();
  const std::string url = topic_url(beacon);
  Topic& topic = topics_[url];
  if (topic.addresses == wanted.addresses && now < topic.due_at) return;
  topic.addresses = wanted.addresses;
  topic.due_at = now + kRepeatPause;
  // The public server would otherwise pass a copy to Google, for Android phones.
  net::publish_to_ntfy(services_.loop, url, {{"x-firebase", "no"}},
                       seal_entry(beacon, wanted.private_key, {now, wanted.addresses}),
                       lifetime_.guard([this, url](const Result<>& published) {
                         if (!published) return on_failed(url, published.error());
                         topics_[url].retry_pause = {};
                       }));
}

void BeaconPublisher::on_failed(const std::string& url, const Error& error) {
  Topic& topic = topics_[url];
  topic.retry_pause = std::clamp(topic.retry_pause * 2, kFirstRetryPause, kLongestRetryPause);
  topic.due_at = current_time() + topic.retry_pause;
  log::warn("cannot publish to the beacon: {}; trying again in {}", error.message,
            format_duration(topic.retry_pause));
}

}  // namespace spoke::hub
