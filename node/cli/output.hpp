#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "node/cli/context.hpp"
#include "shared/api/records.hpp"
#include "shared/api/workspace.hpp"
#include "shared/base/codec.hpp"
#include "shared/os/terminal.hpp"

// All that commands print. Others' text passes through `printable` here, or in the caller if it is
// to be coloured.
namespace spoke::node {

void print_json(const Json& value, int indent = 2);

// The result as JSON, or else the line.
Result<> report(const Context& context, const Json& result, std::string_view line);

// Quoted, with nothing left out: for text that the owner is to allow.
std::string quote_exactly(std::string_view text);
void print_exactly(std::string_view text);

// For a failure after which the command goes on.
void warn_of(const Error& error);

void print_table(const std::vector<std::vector<std::string>>& rows);

// `place` is such as "#general", or empty.
void print_message(const Message& message, std::string_view place = "");

// "failed (denied): the owner ..." or "queued: its node is offline".
std::string describe(const Run& run);

// "$1.2500", "$1.2500 or more" if some runs' is not known, or "unknown".
std::string describe_cost(const UsageTotal& used);

std::string local_time(TimePoint time);
std::string channel_label(const Channel& channel);

}  // namespace spoke::node
