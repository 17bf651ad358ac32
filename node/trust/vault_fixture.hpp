#pragma once

#include "node/daemon/team_fixture.hpp"
#include "shared/testing/test_device.hpp"

namespace spoke::testing {

// Ben's agent `vault` is for him alone. It writes each request that it gets to a file.
struct BensVault : ::testing::Test {
  BensVault() { add_vault("vault", "deny"); }

  void add_vault(const std::string& name, const std::string& others) const {
    ben.add_agent(name, "cat >> ran; echo >> ran", {"--others", others});
  }

  std::vector<std::string> ran() const { return lines_of(ben.work().read("ran")); }

  // "completed", or else the error's code and message.
  static std::string end_of(const Api& api, const std::string& run) {
    const Json ended = api.await_end(run);
    if (!ended.contains("error")) return ended["status"];
    return ended["error"].value("code", "") + ": " + ended["error"].value("message", "");
  }

  static std::string ask_vault(const Api& api, const std::string& text) {
    return end_of(api, api.ask("@vault", text));
  }

  // The run's pending approval, once it has one that is not `other_than`.
  static Json await_approval(const Api& api, const std::string& run,
                             const Json& other_than = nullptr) {
    Json found;
    await("the owner is asked", [&] {
      found = api.call("approvals.list", {{"runId", run}})["approvals"];
      return !found.empty() && found[0]["id"] != other_than;
    });
    return found[0];
  }

  static Json allowing(const Json& approval) {
    return {{"approvalId", approval["id"]}, {"decision", "allow"}};
  }

  TestHub hub;
  Api ada = hub.join("ada", "admin").with_device();
  TestNode ben{hub, "ben"};
};

}  // namespace spoke::testing
