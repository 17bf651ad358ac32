#pragma once

#include "node/isolation/sandbox.hpp"
#include "node/isolation/toolchains.hpp"

namespace spoke::node {

// Programs that stand in for bash. Each runs its command in the run's directory. All are empty on
// a system without /bin/sh.
//
// They outlast the run, since a provider that missed them would fall back on the system's shell.
// Between runs they refuse every command.
struct Shells {
  Path unasked;   // For a command that nobody was asked about. It may refuse every one.
  Path approved;  // For one that the owner has approved, which may also change the files.
  Path choosing;  // Acts as `approved` for a command given to `admit_command`, else as `unasked`.
};

// An isolated run's directories and sandbox. Each provider points its own tools at these.
struct Isolation {
  Path root;                      // The checkout, or else the agent's directory or an empty one.
  bool is_checkout = false;       // Otherwise, edits there wait for approval.
  Path directory;                 // Where the run starts, within `root`.
  bool has_earlier_work = false;  // The checkout began with others' changes applied.
  std::string copy_id;            // Differs once the thread's checkout has been made again.

  // False at level `full`, where no sandbox works, and for a provider that cannot use one.
  bool sandboxed = false;
  Sandbox sandbox;        // For a command that nobody was asked about.
  Environment variables;  // All that a command in the sandbox has.
  std::vector<std::string> allowed_hosts;
  Shells shells;

  // What the provider's file tools may read besides `root`.
  std::vector<Path> also_readable;

  // For the provider itself. No run can write to these.
  Path program;  // Of the agent's own command, if any, looked up from the owner's directory.
  Path owner_directory;  // Only for the owner's choice of model.
  PrivatePlaces places;
  Path scratch;             // Emptied for each run.
  Path state;               // Kept for as long as the agent is.
  Path empty;               // To start in, where no settings are.
  std::string search_path;  // Its PATH, on which git does nothing.

  std::string instructions;  // The project's.
};

}  // namespace spoke::node
