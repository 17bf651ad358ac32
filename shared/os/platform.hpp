#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Small matters on which POSIX and Windows differ.
namespace spoke {

// Bytes pass through stdin, stdout and stderr as they are, and a terminal takes them as UTF-8.
void prepare_standard_streams();

// The signals that ask a program to stop.
std::vector<int> stop_signals();

// The signal that says our terminal has closed, unless it is ignored.
std::optional<int> hangup_signal();

// The signal that asks a server to read its files again.
std::optional<int> reload_signal();

// On POSIX, SO_REUSEADDR lets a restarted server have its port back. Windows allows that anyway,
// and there the option would let two servers share one port.
bool listeners_reuse_addresses();

// The path by which this program was started, with no link resolved. Empty if that is not known.
std::string started_as();

// Whether a signal has stopped the process, as Ctrl-Z does.
bool is_suspended(std::int64_t pid);

}  // namespace spoke
