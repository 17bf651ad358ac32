#pragma once

#include <optional>
#include <string>

// Reading what a person types at a prompt.
namespace spoke::node {

// Stdin and stderr are a terminal, and this program is not a background job there.
bool can_prompt();

// Drops what was typed before, which was not meant for this prompt, and shows it on stderr.
void show_prompt(const std::string& text);

// Whether `read_typed_line` has something to read. It does not wait.
bool has_typed_line();

// Whether stdin is a pipe or a file with something in it. It waits a moment for a pipe's writer.
bool has_piped_input();

// Null at the end of input, as after Ctrl-D.
std::optional<std::string> read_typed_line();

// Prompts with the question and "[y/N]". Only a typed yes is true.
bool confirm(const std::string& question);

}  // namespace spoke::node
