#pragma once

#include "node/setup/clients.hpp"
#include "shared/base/shapes.hpp"

namespace spoke::node {

struct SetupOptions {
  bool remove = false;
  bool dry_run = false;
};

BOOST_DEFINE_ENUM_CLASS(SetupAction, unchanged, written, removed, skipped)

struct SetupChange {
  std::string what;
  std::string file;
  SetupAction action = SetupAction::unchanged;
  Json value;                  // Spoke's part alone: the rest of the file may hold secrets.
  std::optional<Error> error;  // Why it was skipped.
};
BOOST_DESCRIBE_STRUCT(SetupChange, (), (what, file, action, value, error))

struct ClientSetup {
  std::string name;
  std::string title;
  bool installed = false;
  std::vector<SetupChange> changes;
  std::optional<std::string> note;
};
BOOST_DESCRIBE_STRUCT(ClientSetup, (), (name, title, installed, changes, note))

// A file that cannot be edited is left as it is, and the others are still done.
// Removal also covers the CLIs that are no longer installed.
Result<std::vector<ClientSetup>> set_up(const Home& home, const Environment& environment,
                                        SetupOptions options);

// What setup would do with one piece.
SetupChange plan_piece(const Piece& piece);

// Whether setup has ever put it there, even if it is now out of date.
bool is_in_file(const Piece& piece);

// Empty if there is no such file.
Result<std::string> read_client_file(const Path& file);

}  // namespace spoke::node
