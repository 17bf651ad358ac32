#pragma once

#include "shared/testing/child.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

// AddressSanitizer holds freed memory and stack frames back, which from outside looks like a leak.
// So does jemalloc, for some seconds.
inline Environment without_quarantine() {
  return {{"ASAN_OPTIONS",
           "quarantine_size_mb=0:thread_local_quarantine_size_kb=0:"
           "detect_stack_use_after_return=0"},
          {"MALLOC_CONF", "dirty_decay_ms:0"}};
}

// `field` is VmRSS for now, or VmHWM for the most so far.
inline std::int64_t memory_of(const Child& process, const std::string& field) {
  const std::string status = must(read_file("/proc/" + std::to_string(process.pid()) + "/status"));
  return std::stoll(status.substr(status.find(field + ":") + field.size() + 1)) * 1024;
}

}  // namespace spoke::testing
