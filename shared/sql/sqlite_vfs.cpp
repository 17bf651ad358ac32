#include "shared/sql/sqlite_vfs.hpp"

#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <new>
#include <vector>

namespace spoke::sql {
namespace {

// From https://sqlite.org/fileformat.html#b_tree_pages.
constexpr unsigned char kTableLeaf = 0x0d;
constexpr std::size_t kCellCountAt = 3;
constexpr std::size_t kContentStartAt = 5;
constexpr std::size_t kLeafHeaderBytes = 8;
constexpr std::size_t kSmallestPage = 512;

std::size_t number_at(std::span<const unsigned char> page, std::size_t at) {
  return (std::size_t{page[at]} * 256) + page[at + 1];
}

// From https://sqlite.org/fileformat.html#wal_file_format.
constexpr int kLogHeaderBytes = 32;

// A file's own methods, with one replaced. It lives after the system's record of that file.
struct Patched {
  sqlite3_io_methods methods;
  const sqlite3_io_methods* original;
};

const sqlite3_io_methods& original_methods(const sqlite3_file* file) {
  return *reinterpret_cast<const Patched*>(file->pMethods)->original;
}

int write_page(sqlite3_file* file, const void* data, int size, sqlite3_int64 offset) {
  const auto write = original_methods(file).xWrite;
  const auto length = static_cast<std::size_t>(size);
  if (length < kSmallestPage || !std::has_single_bit(length) || offset % size != 0) {
    return write(file, data, size, offset);
  }
  const auto* const bytes = static_cast<const unsigned char*>(data);
  std::vector<unsigned char> page(bytes, bytes + length);
  zero_unused_space(page);
  return write(file, page.data(), size, offset);
}

// SQLite cuts the log to nothing only when the file has all that it holds. After a crash, it would
// replay whatever part was left over newer pages, so the header that makes it valid goes first.
int cut_log(sqlite3_file* log, sqlite3_int64 size) {
  const sqlite3_io_methods& methods = original_methods(log);
  const std::array<char, kLogHeaderBytes> zeros{};
  sqlite3_int64 present = 0;
  if (size == 0 && methods.xFileSize(log, &present) == SQLITE_OK && present > kLogStepBytes &&
      methods.xWrite(log, zeros.data(), kLogHeaderBytes, 0) == SQLITE_OK &&
      methods.xSync(log, SQLITE_SYNC_FULL) == SQLITE_OK) {
    size = present - kLogStepBytes;
  }
  return methods.xTruncate(log, size);
}

sqlite3_vfs* system_vfs() {
  return sqlite3_vfs_find(nullptr);
}

int open_file(sqlite3_vfs* /*self*/, const char* name, sqlite3_file* file, int flags, int* opened) {
  sqlite3_vfs* const system = system_vfs();
  const int status = system->xOpen(system, name, file, flags, opened);
  if (status != SQLITE_OK || (flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) == 0) return status;
  void* const place = reinterpret_cast<std::byte*>(file) + system->szOsFile;
  auto* const patched = new (place) Patched{*file->pMethods, file->pMethods};
  if ((flags & SQLITE_OPEN_WAL) != 0) {
    patched->methods.xTruncate = cut_log;
  } else {
    patched->methods.xWrite = write_page;
  }
  file->pMethods = &patched->methods;
  return status;
}

}  // namespace

bool zero_unused_space(std::span<unsigned char> page) {
  if (page[0] != kTableLeaf) return false;
  const std::size_t from = kLeafHeaderBytes + (2 * number_at(page, kCellCountAt));
  const std::size_t to = number_at(page, kContentStartAt);
  if (from >= to || to > page.size()) return false;
  const auto unused = page.subspan(from, to - from);
  if (std::ranges::all_of(unused, [](unsigned char byte) { return byte == 0; })) return false;
  std::ranges::fill(unused, 0);
  return true;
}

const char* zeroing_vfs() {
  static const char* const kName = [] {
    static sqlite3_vfs vfs = *system_vfs();
    vfs.zName = "spoke";
    vfs.szOsFile += sizeof(Patched);
    vfs.xOpen = open_file;
    sqlite3_vfs_register(&vfs, 0);
    return vfs.zName;
  }();
  return kName;
}

}  // namespace spoke::sql
