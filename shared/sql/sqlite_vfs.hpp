#pragma once

#include <span>

// `secure_delete` zeroes a row that is deleted. But when SQLite moves rows between pages it leaves
// old copies in the pages' unused space, and those outlive the row.
namespace spoke::sql {

// Page numbers up to here cannot be mistaken for the first bytes of a page of rows.
inline constexpr int kMostPages = 0x0cffffff;

// Freeing a long log at once can take a tenth of a second, for which every write would wait.
inline constexpr int kLogStepBytes = 4 * 1024 * 1024;

// Zeroes the unused space of a page of a table's rows. False if that changed nothing.
bool zero_unused_space(std::span<unsigned char> page);

// The name of a VFS that is the system's, but does so to each page that goes to a database's file.
// Asked to empty a write-ahead log, it cuts off at most `kLogStepBytes`.
const char* zeroing_vfs();

}  // namespace spoke::sql
