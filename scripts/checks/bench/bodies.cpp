#include "scripts/checks/bench/bodies.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <random>
#include <stdexcept>

namespace spoke::bench {
namespace {

constexpr std::size_t kWords = 20'000;
constexpr std::size_t kProseBytes = 1 << 20;

std::mt19937 same_every_time() {
  // NOLINTNEXTLINE(bugprone-random-generator-seed,cert-msc51-cpp): every run sends the same words
  return std::mt19937(1);
}

// As in real prose, a word's frequency falls with its rank.
const std::string& prose() {
  static const std::string kProse = [] {
    std::mt19937 random = same_every_time();
    std::uniform_real_distribution<double> exponent;
    std::string text;
    while (text.size() < kProseBytes + kBodyBytes) {
      text += vocabulary().at(static_cast<std::size_t>(std::pow(kWords, exponent(random))) - 1);
      text += ' ';
    }
    return text;
  }();
  return kProse;
}

std::string_view words_of(std::size_t sender, std::size_t number, std::size_t label_bytes) {
  const std::size_t start = ((sender * 65'537) + (number * 257)) % kProseBytes;
  return std::string_view(prose()).substr(start, kBodyBytes - label_bytes - 1);
}

}  // namespace

const std::vector<std::string>& vocabulary() {
  static const std::vector<std::string> kVocabulary = [] {
    std::mt19937 random = same_every_time();
    std::vector<std::string> words(kWords);
    for (std::string& word : words) {
      word.resize(3 + (random() % 6));
      for (char& letter : word) letter = static_cast<char>('a' + (random() % 26));
    }
    return words;
  }();
  return kVocabulary;
}

std::string label_of(std::size_t sender, std::size_t number) {
  return fmt::format("{}n{}x", sender, number);
}

std::string body_of(std::size_t sender, std::size_t number) {
  const std::string label = label_of(sender, number);
  return fmt::format("{} {}", label, words_of(sender, number, label.size()));
}

std::size_t Tally::take(std::string_view body) {
  std::size_t sender = next_.size();
  std::from_chars(body.data(), body.data() + body.size(), sender);
  if (sender >= next_.size()) throw std::runtime_error("a reader got a message that nobody sent");
  const std::size_t number = next_[sender]++;
  const std::string label = label_of(sender, number);
  if (!body.starts_with(label + ' ') ||
      body.substr(label.size() + 1) != words_of(sender, number, label.size())) {
    throw std::runtime_error(fmt::format("a reader was due {}, and got: {}", label, body));
  }
  return sender;
}

}  // namespace spoke::bench
