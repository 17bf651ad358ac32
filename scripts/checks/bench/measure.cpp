#include "scripts/checks/bench/measure.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <system_error>

#include "shared/testing/memory.hpp"

namespace spoke::bench {
namespace {

void check(bool worked, const char* what) {
  if (!worked) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double seconds_taken(const std::function<void()>& work) {
  const double start = seconds_now();
  work();
  return seconds_now() - start;
}

double percentile(Samples samples, double share) {
  std::ranges::sort(samples);
  return samples.at(static_cast<std::size_t>(share * static_cast<double>(samples.size())));
}

double median(Samples samples) {
  return percentile(std::move(samples), 0.5);
}

Samples medians_of_rounds(const Samples& samples, std::size_t rounds) {
  const auto size = static_cast<std::ptrdiff_t>(samples.size() / rounds);
  Samples medians;
  for (auto begin = samples.begin(); medians.size() < rounds; begin += size) {
    medians.push_back(median({begin, begin + size}));
  }
  return medians;
}

double cpu_seconds_of(const testing::Child& process) {
  clockid_t clock = 0;
  timespec time{};
  check(clock_getcpuclockid(process.pid(), &clock) == 0 && clock_gettime(clock, &time) == 0,
        "reading a server's CPU time");
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
}

double resident_bytes_of(const testing::Child& process) {
  return static_cast<double>(testing::memory_of(process, "VmRSS"));
}

double peak_bytes_of(const testing::Child& process) {
  return static_cast<double>(testing::memory_of(process, "VmHWM"));
}

double median_sync_seconds() {
  const testing::Scratch files;
  const std::string page(4096, 'x');
  const int file = ::open(files.write("page", page).c_str(), O_WRONLY | O_CLOEXEC);
  Samples samples(500);
  for (double& sample : samples) {
    check(::pwrite(file, page.data(), page.size(), 0) > 0, "writing a page");
    sample = seconds_taken([&] { check(::fdatasync(file) == 0, "syncing a page"); });
  }
  ::close(file);
  return median(samples);
}

}  // namespace spoke::bench
