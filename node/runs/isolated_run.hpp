#pragma once

#include "node/isolation/relays.hpp"
#include "node/providers/provider.hpp"
#include "node/runs/run_services.hpp"

namespace spoke::node {

// What one run has while it is isolated: its thread's checkout, its sandbox, and its
// relays to the node and to allowed hosts.
class IsolatedRun {
 public:
  // From here on, the node has to report a change for this run.
  IsolatedRun(RunServices& services, const Run& run);

  ThreadFiles files() const { return services_.machine.checkouts.files_of(work_); }

  // Lowers `full` if a sandboxed run has worked in this checkout, since its files could otherwise
  // run outside the sandbox.
  Level cap(Level level, const Provider& provider) const;

  struct Needs {
    const AgentSettings& settings;
    const Provider& provider;
    Level level = Level::read;
    Environment run_variables;
    std::optional<std::string> base;
    bool needs_base = false;
    std::vector<Path> patches;
  };

  // `done` is called later, from the loop, unless this fails.
  Result<> prepare(const Needs& needs, Background::Done done);

  // Has the run's work reach the disk.
  void sync(Background::Done done);

  // With `prepare` or `sync`.
  bool is_busy() const { return background_.busy(); }
  void stop_preparing() { background_.request_stop(); }

  // Once it is prepared.
  const Isolation& isolation() const { return isolation_; }

 private:
  RunServices& services_;
  RunId run_;
  ThreadCheckout work_;
  std::unique_ptr<Relays> relays_;
  Isolation isolation_;
  Background background_;
};

// Removes a run's sockets, shells, attachments and temporary files, also after its node was killed.
void remove_leftovers(const RunId& run, const ThreadFiles& files);

}  // namespace spoke::node
