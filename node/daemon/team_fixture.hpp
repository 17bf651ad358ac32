#pragma once

#include <filesystem>

#include "shared/base/text.hpp"
#include "shared/testing/faulty_proxy.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {

// The same invite, at another address.
inline std::string by_way_of(const std::string& base, const std::string& link) {
  return base + link.substr(link.find("/join#"));
}

// Shell that waits until the test makes this file in the agent's directory.
inline std::string gate(const std::string& file) {
  return "until [ -e " + file + " ]; do sleep 0.05; done; ";
}

inline std::vector<std::string> lines_of(const std::string& text) {
  return split(text, "\n");
}

inline void await_exit(int pid) {
  await("a process is gone", [pid] { return !is_alive(pid); });
}

// A hub with its admin, ada, who uses the API; and ben's machine, which reaches the hub through a
// proxy that the test can break.
struct TeamWithNode : ::testing::Test {
  explicit TeamWithNode(Words hub_flags = {}, Environment variables = {})
      : hub(std::move(hub_flags)), ben(std::move(variables)) {
    ben.join(by_way_of("https://" + proxy.address(), hub.invite()), "ben");
    start_node();
  }

  void start_node() {
    ben.start();
    ben.await_state("online");
  }

  // Of a file that one of ben's agents writes, once that ends a line.
  std::string await_file(const std::string& name) const {
    await("an agent writes " + name, [&] { return ben.work().read(name).ends_with('\n'); });
    return ben.work().read(name);
  }

  void open_gate(const std::string& name) const { ben.work().write(name, ""); }
  bool has_file(const std::string& name) const {
    return std::filesystem::exists(ben.work() / name);
  }

  void await_text(const std::string& run, const std::string& text) const {
    await("a run has said " + text, [&] { return ada.run(run)["text"] == text; });
  }

  void await_agent(const std::string& name, const std::string& status) const {
    await(name + " is " + status, [&] { return agent_status(name) == status; });
  }

  Json agent_status(const std::string& name) const {
    return ada.call("agents.get", {{"agent", name}})["agent"]["status"];
  }

  // The error's code, or else the status.
  std::string outcome(const std::string& run) const {
    const Json ended = ada.await_end(run);
    return ended.contains("error") ? ended["error"]["code"] : ended["status"];
  }

  Json runs(const Json& params = Json::object()) const {
    return ada.call("runs.list", params)["runs"];
  }

  // The first run of an agent, once there is one.
  std::string await_run_of(const std::string& agent) const {
    await(agent + " is asked", [&] { return !runs({{"agent", agent}}).empty(); });
    return runs({{"agent", agent}})[0]["id"];
  }

  Json node_status() const { return ben.json({"status"})["workspaces"][0]; }

  void await_outbox() const {
    await("the outbox has drained", [&] { return node_status()["queued"] == 0; });
  }

  TestHub hub;
  Api ada = hub.join("ada", "admin").with_device();
  FaultyProxy proxy{hub.tls_port()};
  TestNode ben;
};

}  // namespace spoke::testing
