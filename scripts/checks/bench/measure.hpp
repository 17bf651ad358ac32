#pragma once

#include <chrono>
#include <functional>
#include <vector>

#include "shared/testing/child.hpp"

namespace spoke::bench {

// Every time here is in seconds.
using Samples = std::vector<double>;

// The same in every process of this machine.
double seconds_now();
double seconds_taken(const std::function<void()>& work);

double percentile(Samples samples, double share);
double median(Samples samples);

// For samples that were taken in so many equal rounds.
Samples medians_of_rounds(const Samples& samples, std::size_t rounds);

double cpu_seconds_of(const testing::Child& process);
double resident_bytes_of(const testing::Child& process);
double peak_bytes_of(const testing::Child& process);

// To write a page over an old one and sync it, on the disk that the servers use.
double median_sync_seconds();

}  // namespace spoke::bench
