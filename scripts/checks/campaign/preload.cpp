// The campaign loads this into each server with LD_PRELOAD, to set its clock and fail its syncs.
// It makes the system calls itself: looking up the C library's functions would allocate, and the
// hub's allocator reads the clock.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <ctime>

namespace {

// The file that SPOKE_FAULTS names. src/machine.ts writes it while the server runs.
struct Faults {
  std::int32_t clock_lead_s;
  std::int32_t syncs_fail;
  // The rest are sabotage: each makes the server as careless as a faulty one would be.
  std::int32_t skips_syncs;
  std::int32_t ignores_failed_syncs;
  std::int32_t ignores_failed_writes;
  std::int32_t timers_follow_clock;
};

constexpr Faults kNoFaults{};
const volatile Faults* faults = &kNoFaults;  // NOLINT(*-avoid-non-const-global-variables)

[[gnu::constructor]] void map_faults() {
  const char* const path = std::getenv("SPOKE_FAULTS");
  const int file = path == nullptr ? -1 : ::open(path, O_RDONLY);
  void* const mapped = ::mmap(nullptr, sizeof(Faults), PROT_READ, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED) std::abort();
  faults = static_cast<Faults*>(mapped);
  ::close(file);
  ::unsetenv("LD_PRELOAD");  // The programs that a server starts run as usual.
}

int sync_with(int call, int file) {
  if (faults->skips_syncs != 0) return 0;
  if (faults->syncs_fail == 0) return static_cast<int>(::syscall(call, file));
  errno = EIO;
  return faults->ignores_failed_syncs != 0 ? 0 : -1;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved.
extern "C" {

int fsync(int file) {
  return sync_with(SYS_fsync, file);
}

int fdatasync(int file) {
  return sync_with(SYS_fdatasync, file);
}

int syncfs(int file) noexcept {
  return sync_with(SYS_syncfs, file);
}

ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t offset) {
  const ssize_t written = ::syscall(SYS_pwrite64, file, bytes, size, offset);
  return faults->ignores_failed_writes != 0 ? static_cast<ssize_t>(size) : written;
}

// A server that sees its disk filling stops writing in time, so that sabotage also hides the room.
int statvfs(const char* path, struct statvfs* facts) noexcept {
  const int file = ::open(path, O_PATH | O_CLOEXEC);
  if (file < 0) return -1;
  const int result = ::fstatvfs(file, facts);
  ::close(file);
  if (faults->ignores_failed_writes != 0) facts->f_bavail = facts->f_blocks;
  return result;
}

int clock_gettime(clockid_t clock, timespec* now) noexcept {
  const auto result = static_cast<int>(::syscall(SYS_clock_gettime, clock, now));
  if (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
      (clock == CLOCK_MONOTONIC && faults->timers_follow_clock != 0)) {
    now->tv_sec += faults->clock_lead_s;
  }
  return result;
}

int gettimeofday(timeval* now, void* zone) noexcept {
  const auto result = static_cast<int>(::syscall(SYS_gettimeofday, now, zone));
  now->tv_sec += faults->clock_lead_s;
  return result;
}

time_t time(time_t* copy) noexcept {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  if (copy != nullptr) *copy = now.tv_sec;
  return now.tv_sec;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
