#pragma once

#include <string>

#include "shared/base/id.hpp"
#include "shared/os/files.hpp"

namespace spoke::node {

// SPOKE_HOME: all that a machine's `spoke` keeps, closed to other users.
class Home {
 public:
  static Home from_environment();
  explicit Home(const Path& root) : root_(std::filesystem::absolute(root)) {}

  const Path& root() const { return root_; }
  Path database() const { return root_ / "node.db"; }
  Path node_lock() const { return root_ / "node.lock"; }
  Path node_address() const { return root_ / "node.json"; }
  Path node_log() const { return root_ / "node.log"; }
  Path raw_directory() const { return root_ / "raw"; }
  Path raw_output(const RunId& run) const;
  Path isolation_directory() const { return root_ / "isolation"; }
  Path hub_data() const { return root_ / "hub"; }
  Path hub_lock() const { return hub_data() / "hub.lock"; }
  Path share_directory() const { return root_ / "share"; }
  Path last_listener() const { return root_ / "listener"; }

  bool disk_is_full() const;

 private:
  Path root_;
};

}  // namespace spoke::node
