#pragma once

#include "node/isolation/relays.hpp"
#include "node/providers/provider.hpp"
#include "node/runs/run_services.hpp"

namespace spoke::node {

// What one run has while it is isolated: its thread's checkout, its sandbox and the ways out.
class IsolatedRun {
 public:
  // The run owes a change from here on.
  IsolatedRun(RunServices& services, const Run& run);

  // Whatever earlier runs of the thread wrote must not get out through one at `full`.
  Level cap(Level level, const Provider& provider) const;

  struct Needs {
    const AgentSettings& settings;
    const Provider& provider;
    Level level = Level::read;
    Environment run_variables;
  };

  // `done` is called later, from the loop, unless this fails.
  Result<> prepare(const Needs& needs, Background::Done done);
  bool is_preparing() const { return preparing_.busy(); }
  void stop_preparing() { preparing_.request_stop(); }

  // Once it is prepared.
  const Isolation& isolation() const { return isolation_; }

 private:
  RunServices& services_;
  RunId run_;
  ThreadCheckout work_;
  std::unique_ptr<Relays> relays_;
  Isolation isolation_;
  Background preparing_;
};

// What a run had only while it went on, also if its node was killed meanwhile.
void remove_leftovers(const RunId& run, const ThreadFiles& files);

}  // namespace spoke::node
