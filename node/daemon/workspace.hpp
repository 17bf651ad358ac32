#pragma once

#include "node/daemon/codex_terminals.hpp"
#include "node/daemon/hub_finder.hpp"
#include "node/daemon/local_protocol.hpp"
#include "node/daemon/presence.hpp"
#include "node/daemon/wake_ups.hpp"
#include "node/runs/runner.hpp"
#include "node/trust/signer.hpp"
#include "shared/api/notifications.hpp"

namespace spoke::node {

// What is known of a workspace without a running node.
WorkspaceStatus stored_status(sql::Database& db, const Membership& membership);

// All that a node does in one workspace.
class Workspace {
 public:
  Workspace(const Machine& machine, const Membership& membership);

  const Machine& machine() const { return machine_; }
  const Membership& membership() const { return membership_; }
  void update(const Membership& membership);

  HubClient& hub() { return hub_; }
  Outbox& outbox() { return outbox_; }
  AgentStore& agents() { return agents_; }
  Devices& devices() { return devices_; }
  const Verifier& verifier() const { return verifier_; }
  Signer& signer() { return signer_; }
  Presence& presence() { return presence_; }
  OpenTerminals& terminals() { return terminals_; }
  CodexTerminals& codex_terminals() { return codex_terminals_; }
  WakeUps& wake_ups() { return wake_ups_; }
  Shown& shown() { return shown_; }
  Runner& runner() { return runner_; }

  WorkspaceStatus status();

  // For a new or changed agent: tells the hub what each person may do with it, and looks for its
  // terminal.
  void report_terms(const LocalAgent& agent);

  // Gives the hub this node's key and its vouches. If the link is down, the next attach does.
  void register_device();

 private:
  void report_agents();
  void answer_pairings();
  void ask_hub_version();
  void on_attached(const Attached& attached);
  void on_event(const Event& event);
  void on_offline();
  void follow_hub(const Agent& agent);
  void refresh_beacon();
  void show(const Notification& notification);

  const Machine& machine_;
  Membership membership_;
  AgentStore agents_;
  HubClient hub_;
  Devices devices_{machine_.db, membership_};
  Receipts receipts_{machine_.db, membership_.node_id};
  Verifier verifier_{devices_, receipts_};
  Signer signer_{devices_, hub_};
  Outbox outbox_;
  ChangeSender changes_;
  Presence presence_;
  OpenTerminals terminals_;
  CodexTerminals codex_terminals_{*this};
  WakeUps wake_ups_{machine_.db, membership_.node_id, hub_, terminals_};
  Shown shown_;
  Runner runner_;
  HubFinder finder_{machine_.loop, machine_.db, membership_,
                    [this](const Membership& moved) { update(moved); }};
  std::unique_ptr<Process> notifying_;
  std::string logged_problem_;
  std::string epoch_;
  std::optional<std::string> hub_version_;
  bool reconciled_ = false;
};

}  // namespace spoke::node
