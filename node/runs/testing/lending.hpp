#pragma once

#include "shared/testing/repository.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {

// Ben lends `builder` to Ana. It is a shell, so each request is the script that it runs. His
// project is `ben.work()`, with a.txt and b.txt committed, and `ana.work()` is a clone of it.
struct Lending : ::testing::Test {
  explicit Lending(Environment bens_variables = {});

  // `flags` go to `spoke agent edit builder`.
  void edit_agent(Words flags) const;

  // The id of Ana's run. With `after`, a run, it is in that run's thread.
  std::string ask(const std::string& script, const Json& after = nullptr) const;

  // The run, once it has ended and its change has come.
  Json await_change(const std::string& run) const;

  // Both, for a run that has to complete.
  Json work(const std::string& script, const Json& after = nullptr) const;

  void await_text(const std::string& run, const std::string& text) const;

  // Shell that waits until the test calls `open_gate`.
  std::string gate() const;
  void open_gate() const { gates.write("open", ""); }

  std::string diff_of(const Json& run) const;

  // `spoke change apply`, in Ana's clone.
  Finished apply(const Json& run, const Words& flags = {}) const;

  std::string in_bens(const std::string& script) const;
  std::string in_anas(const std::string& script) const;

  // Commits Ben's files, and pulls them into Ana's clone.
  void publish() const;

  TestHub hub;
  Scratch bens_home;
  Scratch gates;
  TestNode ben;
  TestNode ana{hub, "ana"};
  Api as_ana = ana.open_browser(hub);
};

}  // namespace spoke::testing
