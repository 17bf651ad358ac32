#include "node/runs/testing/lending.hpp"

namespace spoke::testing {
namespace {

Environment with_home(Environment variables, const Scratch& home) {
  variables["HOME"] = home.path();
  return variables;
}

}  // namespace

Lending::Lending(Environment bens_variables)
    : ben(hub, "ben", with_home(std::move(bens_variables), bens_home)) {
  ben.work().write("a.txt", "one\ntwo\nthree\n");
  ben.work().write("b.txt", "bee\n");
  commit_all(ben.work().path());
  in_anas("git clone -q " + ben.work().path().string() + " .");
  ben.add_agent("builder", "exec sh -e",
                {"--isolate", "others", "--others", "write", "--activity", "output", "--expose",
                 gates.path()});
}

void Lending::edit_agent(Words flags) const {
  flags.insert(flags.begin(), {"agent", "edit", "builder"});
  output_of(ben.spoke(flags));
}

std::string Lending::ask(const std::string& script, const Json& after) const {
  const Json thread = after.is_null() ? after : after.at("threadId");
  return as_ana
      .call("messages.send",
            {{"channel", "@builder"}, {"text", script}, {"threadId", thread}})["runs"]
      .at(0)["id"];
}

Json Lending::await_change(const std::string& run) const {
  as_ana.await_end(run);
  await("the change has come", [&] { return as_ana.run(run)["changePending"] == false; });
  return as_ana.run(run);
}

Json Lending::work(const std::string& script, const Json& after) const {
  const Json run = as_ana.await_end(ask(script, after));
  if (run["status"] == "completed") return run;
  throw std::runtime_error(run.dump() + ben.spoke({"run", "raw", run["id"]}).out);
}

void Lending::await_text(const std::string& run, const std::string& text) const {
  await("a run has said " + text, [&] { return as_ana.run(run)["text"] == text; });
}

std::string Lending::gate() const {
  return "until [ -e " + gates / "open" + " ]; do sleep 0.05; done; ";
}

std::string Lending::diff_of(const Json& run) const {
  return output_of(ana.spoke({"change", "show", run["id"]}));
}

Finished Lending::apply(const Json& run, const Words& flags) const {
  Words command{"env", "-C", ana.work().path(), "spoke", "change", "apply", run["id"]};
  command.insert(command.end(), flags.begin(), flags.end());
  return testing::run(command, ana.environment());
}

std::string Lending::in_bens(const std::string& script) const {
  return shell_in(ben.work().path(), script);
}

std::string Lending::in_anas(const std::string& script) const {
  return shell_in(ana.work().path(), script);
}

void Lending::publish() const {
  commit_all(ben.work().path());
  in_anas("git pull -q");
}

}  // namespace spoke::testing
