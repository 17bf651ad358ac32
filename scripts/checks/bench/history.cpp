#include <fmt/core.h>

#include <future>
#include <random>

#include "scripts/checks/bench/bodies.hpp"
#include "scripts/checks/bench/load.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/os/system.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/ws_client.hpp"

// A hub that has stored a great deal.
namespace spoke::bench {
namespace {

constexpr std::size_t kSmall = 100'000;
constexpr std::size_t kLarge = 1'000'000;
constexpr std::size_t kReads = 400;
constexpr std::size_t kPage = 50;
constexpr Duration kSearchPause = std::chrono::milliseconds(100);

struct Reading {
  double page = 0;
  double search = 0;
};

// Pages come from anywhere in a channel. Searches take turns: a common word, a rare one, two words,
// and the label of one message.
Reading time_reads(Spoke& spoke, std::size_t stored) {
  testing::WsClient client(spoke.admin());
  std::mt19937 random{std::random_device()()};
  const auto word = [&](std::size_t among) { return vocabulary().at(random() % among); };
  const auto time = [&](const char* method, const Json& params, std::size_t least) {
    return seconds_taken([&] {
      if (client.call(method, params)["messages"].size() >= least) return;
      throw std::runtime_error(fmt::format("{} found too little: {}", method, dump_json(params)));
    });
  };
  Samples pages;
  Samples searches;
  for (std::size_t i = 0; i < kReads; ++i) {
    const std::size_t before = (kSmall / 10) + (random() % (stored - (kSmall / 10)));
    pages.push_back(time("messages.list",
                         {{"channel", channel_name(i % Load().channels)},
                          {"order", "desc"},
                          {"limit", kPage},
                          {"cursor", std::to_string(before)}},
                         kPage));
    const std::array queries{word(20), word(2000), word(20) + " " + word(200),
                             label_of(i % Load().senders, random() % 1000)};
    searches.push_back(
        time("messages.search", {{"query", queries.at(i % queries.size())}, {"limit", kPage}}, 1));
  }
  return {percentile(pages, 0.95), percentile(searches, 0.95)};
}

void add_reading(Figures& figures, const char* key, const char* size, const Reading& reading) {
  figures.push_back({fmt::format("page{}", key),
                     fmt::format("A page of history at {}: p95", size),
                     kMilliseconds,
                     reading.page,
                     {Target::at_most, 0.01}});
  figures.push_back({fmt::format("search{}", key),
                     fmt::format("A search at {}: p95", size),
                     kMilliseconds,
                     reading.search,
                     {Target::at_most, 0.1}});
}

// The generator's reader takes only its own messages, so this one is in a DM that it cannot see.
double seconds_until_found(const testing::Api& seeker, const std::string& word) {
  return seconds_taken([&] {
    seeker.send("@sender0", word);
    testing::await("it is found", [&] {
      return !seeker.call("messages.search", {{"query", word}})["messages"].empty();
    });
  });
}

}  // namespace

void measure_history(const Plan& plan, Figures& figures) {
  const Load load{.messages = plan.messages};
  Spoke large(load.senders, load.channels);
  carry(large, {.messages = kSmall});
  add_reading(figures, "Small", "100,000 messages", time_reads(large, kSmall));

  carry(large, {.messages = kLarge - kSmall});
  add_reading(figures, "Large", "1,000,000 messages", time_reads(large, kLarge));

  Samples starts;
  Samples full;
  Samples empty;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    large.hub().stop();
    empty.push_back(carry(*std::make_unique<Spoke>(load.senders, load.channels), load).per_second);
    starts.push_back(seconds_taken([&] { large.hub().start(); }));
    full.push_back(carry(large, load).per_second);
  }
  figures.push_back({"stored",
                     "Messages, with 1,000,000 already stored",
                     kPerSecond,
                     full,
                     {Target::ratio_at_least, 0.8},
                     "empty store",
                     empty});
  figures.push_back(
      {"start", "Hub start on that store", kMilliseconds, starts, {Target::at_most, 1}});
}

// While others send 5,000 a second, someone sends a word that is new, and searches for it.
void measure_searchable(const Plan& plan, Figures& figures) {
  const Load load{.messages = plan.messages / 4, .per_second = 5000};
  Samples slowest;
  double bytes = 0;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    Spoke spoke(load.senders, load.channels);
    const testing::Api seeker = spoke.hub().join("seeker");
    auto carried = std::async(std::launch::async, [&] { return carry(spoke, load); });
    double most = 0;
    for (int i = 0; carried.wait_for(kSearchPause) != std::future_status::ready; ++i) {
      most = std::max(most, seconds_until_found(seeker, fmt::format("needle{}x", i)));
    }
    if (carried.get().per_second < 0.9 * load.per_second) {
      throw std::runtime_error("the hub did not keep up with the load");
    }
    slowest.push_back(most);
    bytes = testing::open_store(spoke.hub())
                .get<double>("SELECT SUM(pgsize) FROM dbstat WHERE name NOT LIKE 'message_words%'");
  }
  figures.push_back({"searchable",
                     "From a send until a search finds it, at 5,000 a second: the slowest",
                     kMilliseconds,
                     slowest,
                     {Target::at_most, 1}});
  figures.push_back({"size",
                     "A 256-byte message on disk, before its search index",
                     kBytes,
                     bytes / static_cast<double>(load.messages),
                     {Target::at_most, 600}});
}

// A new browser each time, so nothing is cached.
void measure_web(const Plan& plan, Figures& figures) {
  Spoke spoke(Load().senders, 1);
  carry(spoke, {.messages = kSmall, .channels = 1});
  const Json last = spoke.admin().send(channel_name(0), "The last of them.")["message"];
  const std::string path = "/w/main/c/" + last["channelId"].get<std::string>();
  Samples seconds;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    const std::string invite = spoke.hub().invite({"--member", "sender0"});
    const std::string link = spoke.hub().url() + invite.substr(invite.find("/join"));
    seconds.push_back(std::stod(testing::output_of(
        testing::run({"node", SPOKE_OPEN_CHANNEL, link, spoke.hub().url() + path, last["text"]},
                     {{"PATH", environment_variable("PATH").value_or("")}}))));
  }
  figures.push_back({"web",
                     "The web app opens a channel of 100,000 messages, CPU slowed four times",
                     kMilliseconds,
                     seconds,
                     {Target::at_most, 1}});
}

}  // namespace spoke::bench
