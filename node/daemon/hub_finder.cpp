#include "node/daemon/hub_finder.hpp"

#include "node/link/hub_address.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/net/fetch.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

using Clock = std::chrono::steady_clock;

// Most outages are over sooner than this, and then the ntfy server hears nothing of them.
constexpr Duration kSearchPause = std::chrono::seconds(3);

// An ntfy server takes a request every 5 seconds from one address, and speaks every 45.
constexpr Duration kListenPause = std::chrono::seconds(30);
constexpr Duration kLongestSilence = std::chrono::seconds(100);

// A quick tunnel's name that is looked up before it exists can be cached as missing for half an
// hour.
constexpr Duration kNewNameWait = std::chrono::seconds(25);

constexpr std::size_t kLongestNtfyLine = 16 * kKiB;

struct NtfyLine {
  std::string message;
};
BOOST_DESCRIBE_STRUCT(NtfyLine, (), (message))

// Gives each sound entry that the topic has or gets, until it is stopped or the server is lost.
Result<> read_beacon(const Beacon& beacon, const std::string& fingerprint,
                     const std::stop_token& stop,
                     const std::function<void(const BeaconEntry&)>& on_entry) {
  LineSplitter lines(kLongestNtfyLine);
  auto heard_at = Clock::now();
  const auto on_line = [&](std::string_view line, bool /*whole*/) {
    const auto read = read_result<NtfyLine>(parse_json(line));
    if (const auto entry = open_entry(beacon, fingerprint, read.value_or(NtfyLine{}).message))
      on_entry(*entry);
  };
  SPOKE_TRY(ended, net::fetch({.url = topic_url(beacon) + "/json?since=all",
                               .timeout = {},
                               .give_up =
                                   [&] {
                                     return stop.stop_requested() ||
                                            Clock::now() - heard_at > kLongestSilence;
                                   },
                               .on_body =
                                   [&](std::string_view bytes) {
                                     heard_at = Clock::now();
                                     lines.feed(bytes, on_line);
                                     return true;
                                   }}));
  return fail(Errc::unavailable, "it ended with HTTP " + std::to_string(ended.status));
}

bool is_on_this_machine(const std::string& url) {
  const auto parsed = net::parse_url(url);
  return parsed && net::is_loopback(parsed->endpoint.host);
}

bool is_quick_tunnel(const std::string& url) {
  return url.ends_with(".trycloudflare.com");
}

std::vector<std::string> addresses_of(const Membership& membership) {
  std::vector<std::string> urls = membership.other_urls;
  urls.insert(urls.begin(), membership.url);
  return urls;
}

}  // namespace

HubFinder::HubFinder(net::EventLoop& loop, sql::Database& db, const Membership& membership,
                     std::function<void(const Membership&)> on_moved)
    : loop_(loop),
      db_(db),
      membership_(membership),
      on_moved_(std::move(on_moved)),
      timer_(loop),
      listening_(loop) {}

std::optional<Beacon> HubFinder::stored() const {
  return db_.one<Beacon>("SELECT server, secret FROM beacons WHERE node_id = $1",
                         membership_.node_id);
}

void HubFinder::remember(const std::optional<Beacon>& beacon) {
  if (beacon == stored()) return;
  db_.run("DELETE FROM beacons WHERE node_id = $1", membership_.node_id);
  if (!beacon) return;
  db_.run("INSERT INTO beacons (node_id, server, secret) VALUES ($1, $2, $3)", membership_.node_id,
          beacon->server, beacon->secret);
}

void HubFinder::begin_search() {
  if (!std::exchange(is_searching_, true)) timer_.after(kSearchPause, [this] { tick(); });
}

void HubFinder::end_search() {
  is_searching_ = is_dialling_ = false;
  next_listen_ = {};
  latest_.reset();
  timer_.cancel();
  search_.renew();
  listening_.request_stop();
}

// The hub may not be there yet, so the same addresses are tried again and again.
void HubFinder::tick() {
  const auto beacon = stored();
  if (!beacon) return;
  timer_.after(kSearchPause, [this] { tick(); });
  if (!listening_.busy() && Clock::now() >= next_listen_) listen(*beacon);
  try_addresses();
}

void HubFinder::listen(const Beacon& beacon) {
  next_listen_ = Clock::now() + kListenPause;
  const auto on_loop = search_.guard([this](const BeaconEntry& entry) { on_entry(entry); });
  listening_.start(
      [beacon, fingerprint = membership_.fingerprint, &loop = loop_,
       on_loop](const std::stop_token& stop) {
        return read_beacon(beacon, fingerprint, stop, [&](const BeaconEntry& entry) {
          loop.post(std::bind_front(on_loop, entry));
        });
      },
      search_.guard([this](const Result<>& ended) {
        log::warn("{}: cannot read the hub's beacon: {}", membership_.label, ended.error().message);
      }));
}

// Whoever knows the topic can post an old entry again, so the hub's own time says which is latest.
void HubFinder::on_entry(const BeaconEntry& entry) {
  if (latest_ && entry.at <= latest_->at) return;
  latest_ = entry;
  name_resolves_at_ = std::min(entry.at, current_time()) + kNewNameWait;
}

void HubFinder::try_addresses() {
  if (!latest_ || is_dialling_) return;
  const std::vector<std::string> known = addresses_of(membership_);
  std::vector<std::string> urls = latest_->addresses;
  if (std::ranges::none_of(known, is_on_this_machine)) std::erase_if(urls, is_on_this_machine);
  if (current_time() < name_resolves_at_) std::erase_if(urls, is_quick_tunnel);
  // The link itself tries those that it knows. They go first here only so that one which works
  // again is kept.
  const auto is_known = [&known](const std::string& url) { return contains(known, url); };
  if (std::ranges::partition(urls, is_known).empty()) return;
  Membership hub = membership_;
  hub.url = urls.front();
  hub.other_urls.assign(urls.begin() + 1, urls.end());
  is_dialling_ = true;
  dial_hub(loop_, at_each_address(hub),
           search_.guard([this, urls](std::size_t index, const auto& proven) {
             is_dialling_ = false;
             if (proven) move_to(urls.at(index));
           }));
}

void HubFinder::move_to(const std::string& url) {
  Membership moved = membership_;
  moved.other_urls = addresses_of(membership_);
  if (contains(moved.other_urls, url)) return on_moved_(membership_);
  moved.url = url;
  // A quick tunnel's name never comes back.
  std::erase_if(moved.other_urls, is_quick_tunnel);
  moved.other_urls.resize(std::min(moved.other_urls.size(), kMostAddresses - 1));
  set_hub_url(db_, moved.fingerprint, moved.url, moved.other_urls);
  log::info("{}: the hub has moved to {}", moved.label, url);
  on_moved_(moved);
}

}  // namespace spoke::node
