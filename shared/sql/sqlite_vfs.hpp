#pragma once

#include <span>

// `secure_delete` zeroes a row that is deleted. But when SQLite moves rows between pages it leaves
// old copies in the pages' unused space, and those outlive the row.
namespace spoke::sql {

// Page numbers up to here cannot be mistaken for the first bytes of a page of rows.
inline constexpr int kMostPages = 0x0cffffff;

// Zeroes the unused space of a page of a table's rows. False if that changed nothing.
bool zero_unused_space(std::span<unsigned char> page);

// The name of a VFS that is the system's, but does so to each page that goes to a database's file.
const char* zeroing_vfs();

}  // namespace spoke::sql
