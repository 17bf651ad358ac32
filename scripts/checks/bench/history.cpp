#include <fmt/core.h>

#include <random>
#include <thread>

#include "scripts/checks/bench/bodies.hpp"
#include "scripts/checks/bench/load.hpp"
#include "scripts/checks/bench/measure.hpp"
#include "scripts/checks/bench/spoke.hpp"
#include "scripts/checks/bench/workloads.hpp"
#include "shared/testing/test_database.hpp"
#include "shared/testing/ws_client.hpp"

// A hub that has stored a great deal.
namespace spoke::bench {
namespace {

constexpr std::size_t kSmall = 100'000;
constexpr std::size_t kLarge = 1'000'000;
constexpr std::size_t kReads = 400;
constexpr std::size_t kPage = 50;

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

}  // namespace

void measure_history(const Plan& plan, Figures& figures) {
  const Load load{.messages = plan.messages};
  Spoke large(load.senders, load.channels);
  carry(large, {.messages = kSmall});
  large.await_index();
  add_reading(figures, "Small", "100,000 messages", time_reads(large, kSmall));

  carry(large, {.messages = kLarge - kSmall});
  figures.push_back({"catchUp", "Search catches up after 900,000 at full rate", kSeconds,
                     seconds_taken([&] { large.await_index(); })});
  add_reading(figures, "Large", "1,000,000 messages", time_reads(large, kLarge));

  Samples starts;
  Samples full;
  Samples empty;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    large.hub().stop();
    empty.push_back(carry(*std::make_unique<Spoke>(load.senders, load.channels), load).per_second);
    starts.push_back(seconds_taken([&] { large.hub().start(); }));
    full.push_back(carry(large, load).per_second);
    large.await_index();
  }
  figures.push_back({"stored",
                     "Messages, with 1,000,000 already stored",
                     kPerSecond,
                     median(full),
                     {Target::ratio_at_least, 0.8},
                     "empty store",
                     median(empty)});
  figures.push_back(
      {"start", "Hub start on that store", kMilliseconds, median(starts), {Target::at_most, 1}});
}

// The time lasts until the search index has the last message.
void measure_searchable(const Plan& plan, Figures& figures) {
  const Load load{.messages = plan.messages};
  const auto count = static_cast<double>(load.messages);
  Samples rates;
  double bytes = 0;
  for (std::size_t round = 0; round < plan.rounds; ++round) {
    Spoke spoke(load.senders, load.channels);
    rates.push_back(count / seconds_taken([&] {
                      carry(spoke, load);
                      spoke.await_index();
                    }));
    bytes = testing::open_store(spoke.hub())
                .get<double>("SELECT SUM(pgsize) FROM dbstat WHERE name NOT LIKE 'message_words%'");
  }
  figures.push_back(
      {"searchable", "Messages, counting the time to index them", kPerSecond, median(rates)});
  figures.push_back({"size",
                     "A 256-byte message on disk, before its search index",
                     kBytes,
                     bytes / count,
                     {Target::at_most, 600}});
}

// Each second, new connections send a burst. Full rate throughout would fill tens of gigabytes.
void measure_soak(const Plan& /*plan*/, Figures& figures) {
  const Load burst{.messages = 10'000};
  Spoke spoke(burst.senders, burst.channels);
  Samples most_in_minute(10);
  double sent = 0;
  for (double& most : most_in_minute) {
    for (const double end = seconds_now() + 60; seconds_now() < end;) {
      const auto next = std::chrono::steady_clock::now() + std::chrono::seconds(1);
      carry(spoke, burst);
      sent += static_cast<double>(burst.messages);
      most = std::max(most, resident_bytes_of(spoke.process()));
      std::this_thread::sleep_until(next);
    }
  }
  figures.push_back(
      {"soak",
       fmt::format("Hub memory in minute 10 of load, {:.1f} million messages", sent / 1e6),
       kMegabytes,
       most_in_minute.back(),
       {},
       "minute 2",
       most_in_minute[1]});
}

}  // namespace spoke::bench
