#include "hub/store/reserve.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <random>

#include "shared/api/limits.hpp"

namespace spoke::hub {
namespace {

// Room for SQLite's log, with the largest commit in it, and for moving that into the file.
constexpr std::int64_t kReserveBytes = 8 * kMiB;
constexpr std::int64_t kLeastRoom = 1 * kMiB;
constexpr std::int64_t kBlockBytes = 128 * kKiB;

// Zeros would take no room on a disk that compresses.
std::string random_block() {
  std::string block(kBlockBytes, '\0');
  std::minstd_rand random(std::random_device{}());
  std::ranges::generate(block, [&] { return static_cast<char>(random()); });
  return block;
}

}  // namespace

Reserve::Reserve(const Path& directory) : file_(directory / "hub.reserve"), wanted_(size()) {}

void Reserve::top_up() {
  const std::int64_t missing = kReserveBytes - size();
  if (missing <= 0 || available() < missing + (4 * kLeastRoom)) return;
  wanted_ = kReserveBytes;
  fill();
}

bool Reserve::disk_is_low() const {
  return available() < kReserveBytes;
}

bool Reserve::disk_is_full() const {
  return available() < kLeastRoom;
}

std::int64_t Reserve::size() const {
  std::error_code missing;
  const auto bytes = std::filesystem::file_size(file_, missing);
  return missing ? 0 : static_cast<std::int64_t>(bytes);
}

std::int64_t Reserve::available() const {
  std::error_code unknown;
  const auto bytes = std::filesystem::space(file_.parent_path(), unknown).available;
  return unknown ? std::numeric_limits<std::int64_t>::max() : static_cast<std::int64_t>(bytes);
}

// It keeps whatever fits.
void Reserve::fill() const {
  static const std::string kBlock = random_block();
  std::ofstream file(file_, std::ios::binary | std::ios::app);
  for (std::int64_t left = wanted_ - size(); file && left > 0; left -= kBlockBytes) {
    file.write(kBlock.data(), std::min(left, kBlockBytes));
  }
}

Reserve::Loan::Loan(Reserve& reserve, bool is_essential) : reserve_(reserve) {
  std::error_code missing;
  std::filesystem::resize_file(
      reserve_.file_, is_essential ? 0 : std::min(reserve_.size(), kReserveBytes / 2), missing);
}

Reserve::Loan::~Loan() {
  reserve_.fill();
}

}  // namespace spoke::hub
