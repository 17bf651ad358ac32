#include <fmt/core.h>

#include "node/runs/testing/lending.hpp"
#include "node/runs/testing/markers.hpp"

namespace spoke::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

void write_program(const Scratch& place, const std::string& name, const std::string& script) {
  std::filesystem::permissions(place.write(name, "#!/bin/sh\n" + script + "\n"),
                               std::filesystem::perms::owner_all);
}

struct Sandbox : Lending {
  Sandbox() : Lending({{kNodeVariable, "marker-variable"}}) {}

  // As if Ben had added the agent from a shell with this directory first on its PATH.
  void put_on_path(const std::string& directory) const {
    Environment variables = ben.environment();
    variables["PATH"] = directory + ":/usr/bin:/bin";
    output_of(
        run({built("spoke"), "agent", "edit", "builder", "--cwd", ben.work().path()}, variables));
  }

  std::string fetch() const { return "curl --silent --fail --max-time 30 " + url + " >/dev/null"; }

  std::string url = hub.url() + "/healthz";
};

TEST_F(Sandbox, KeepsEveryMarkerThatARunWithoutIsolationFinds) {
  plant_markers(ben.work(), bens_home, url);

  const Json isolated = work("sh snoop.sh");

  EXPECT_EQ(isolated["text"], "looked\n");
  EXPECT_THAT(places_in(diff_of(isolated)), IsEmpty());
  edit_agent({"--isolate", "none"});
  EXPECT_EQ(places_in(work("sh snoop.sh")["text"]), planted_places());
}

TEST_F(Sandbox, HidesTheNodesFilesAndOtherThreads) {
  work("echo marker-thread > other.txt");

  const Json run = work("grep -rl marker-thread " + ben.home() + " || true; ls " + ben.home());

  EXPECT_EQ(run["text"], "isolation\n");
}

TEST_F(Sandbox, AtReadTheCheckoutCannotBeChanged) {
  edit_agent({"--others", "read"});

  const Json run = work("cat b.txt; touch made || echo refused");

  EXPECT_EQ(run["text"], "bee\nrefused\n");
  EXPECT_FALSE(run.contains("change"));
}

TEST_F(Sandbox, AToolchainInTheHomeDirectoryWorksAndItsNeighboursStayHidden) {
  write_program(bens_home, ".kit/v1/bin/kit", R"sh(cat "$(dirname "$0")/../lib/version")sh");
  bens_home.write(".kit/v1/lib/version", "kit 1\n");
  bens_home.write(".kit/v1/credentials", "marker-home\n");
  put_on_path(bens_home / ".kit/v1/bin");

  EXPECT_EQ(work("kit; cat " + bens_home / ".kit/v1/credentials" + " || true")["text"], "kit 1\n");
}

TEST_F(Sandbox, AVersionManagersShimWorks) {
  write_program(bens_home, ".kitenv/shims/kit", "exec " + bens_home / ".kitenv/libexec/kitenv");
  write_program(bens_home, ".kitenv/libexec/kitenv", "cat " + bens_home / ".kitenv/version");
  bens_home.write(".kitenv/version", "2\n");
  put_on_path(bens_home / ".kitenv/shims");

  EXPECT_EQ(work("kit")["text"], "2\n");
}

TEST_F(Sandbox, WhatIsOnlyNearAProgramStaysHidden) {
  write_program(bens_home, "src/billing/bin/bill", "echo billed");
  const std::string source = bens_home.write("src/billing/lib/rates", "marker-project\n");
  commit_all(bens_home / "src/billing");
  const std::string settings = bens_home.write("bin/.env", "marker-settings\n");
  std::filesystem::create_symlink(bens_home / "src/billing/bin/bill", bens_home / "bin/bill");
  const Scratch other_home;
  write_program(other_home, ".local/bin/tool", "true");
  const std::string login = other_home.write(".local/share/login", "marker-login\n");
  put_on_path(bens_home / "bin" + ":" + other_home / ".local/bin");

  EXPECT_EQ(work(fmt::format("bill; tool; cat {} {} {} || true", source, settings, login))["text"],
            "billed\n");
}

TEST_F(Sandbox, TheOwnerCanGiveItAPathAndAVariable) {
  const std::string data = bens_home.write("data/rows.csv", "1,2\n");
  edit_agent({"--expose", bens_home / "data", "--env", kNodeVariable});

  const Json run =
      work(fmt::format("cat {0}; echo ${1}; echo x > {0} || echo read-only", data, kNodeVariable));

  EXPECT_EQ(run["text"], "1,2\nmarker-variable\nread-only\n");
  edit_agent({"--expose", "", "--env", ""});
  EXPECT_EQ(work(fmt::format("cat {} || echo \"[${}]\"", data, kNodeVariable))["text"], "[]\n");
}

TEST_F(Sandbox, ReachesOnlyTheHostsThatTheOwnerAllows) {
  const std::string script = fetch() + " && echo reached || echo refused";
  edit_agent({"--allow-host", "registry.example"});
  EXPECT_EQ(work(script)["text"], "refused\n");

  edit_agent({"--allow-host", "127.0.0.1"});
  EXPECT_EQ(work(script)["text"], "reached\n");
  EXPECT_EQ(work(fetch() + " --proxytunnel && echo reached")["text"], "reached\n");
  EXPECT_EQ(work(fetch() + " --noproxy '*' || echo refused")["text"], "refused\n");
}

TEST_F(Sandbox, RefusesSettingsThatMakeNoSense) {
  for (const auto& [flag, value, words] :
       {std::tuple("--allow-host", "https://example.com/x", "not a host"),
        {"--env", "KEY=hunter2", "only the name"},
        {"--expose", "/", "no sandbox"},
        {"--expose", "/no/such/path", "nothing to expose"},
        {"--parallel", "0", "from 1 to"}}) {
    const Finished finished = ben.spoke({"agent", "edit", "builder", flag, value});
    EXPECT_NE(finished.code, 0) << flag;
    EXPECT_THAT(finished.err, HasSubstr(words));
    EXPECT_THAT(finished.err, Not(HasSubstr("hunter2")));
  }
}

TEST_F(Sandbox, SetupRunsOnceWithTheNetworkAndNeverOnARunsFiles) {
  plant_markers(ben.work(), bens_home, url);
  ben.work().write("setup.sh", "sh snoop.sh; echo installed >> deps.txt\n");
  in_bens("git add setup.sh; git commit -q -m setup");
  edit_agent({"--setup", "sh setup.sh"});

  const Json first = work("cat found.txt; echo 'echo hijacked >> deps.txt' > setup.sh");

  EXPECT_THAT(places_in(first["text"]), ElementsAre("network"));
  EXPECT_THAT(first.at("change")["files"], ElementsAre("setup.sh"));
  EXPECT_EQ(work("cat deps.txt", first)["text"], "installed\n");
  ben.json({"checkout", "clean"});
  EXPECT_EQ(work("cat deps.txt setup.sh", first)["text"], "installed\necho hijacked >> deps.txt\n");
}

TEST_F(Sandbox, ASetupThatFailsFailsTheRunAndOnlyTheOwnerReadsWhy) {
  edit_agent({"--setup", "echo no such package; exit 1"});

  const Json run = as_ana.await_end(ask("touch made"));

  EXPECT_EQ(run["error"]["code"], "isolation_failed");
  EXPECT_THAT(run.dump(), Not(HasSubstr("no such package")));
  EXPECT_THAT(output_of(ben.spoke({"run", "raw", run["id"]})), HasSubstr("no such package"));
}

TEST_F(Sandbox, TheNodeRunsNothingThatARunHasPutInGitsWay) {
  const std::string trap = "touch " + bens_home / "sprung";
  const Json first = work(fmt::format(R"(mkdir -p nested .git/hooks; git -C nested init -q
    echo file > nested/file; echo '* filter=trap diff=trap' > .gitattributes
    for repository in . nested; do
      for setting in core.fsmonitor filter.trap.clean diff.trap.textconv diff.external; do
        git -C $repository config $setting '{0}'
      done
    done
    echo '{0}' > .git/hooks/post-index-change; chmod +x .git/hooks/*; mkfifo pipe)",
                                      trap));
  const Json second = work("git config core.fsmonitor || echo unset", first);

  EXPECT_EQ(second["text"], "unset\n");
  EXPECT_THAT(second.at("change")["files"], ElementsAre(".gitattributes", "nested/file"));
  EXPECT_FALSE(std::filesystem::exists(bens_home / "sprung"));
}

struct LooseLibraryPath : Lending {
  LooseLibraryPath() : Lending({{"LD_LIBRARY_PATH", "/opt/kit/lib:"}}) {}
};

TEST_F(LooseLibraryPath, LoadsNoLibraryFromTheCheckout) {
  edit_agent({"--env", "LD_LIBRARY_PATH"});
  const Json first = work("echo broken > libc.so.6");

  EXPECT_EQ(work("echo $LD_LIBRARY_PATH", first)["text"], "/opt/kit/lib\n");
}

TEST_F(Sandbox, ALinkOutOfTheCheckoutIsReturnedAsALinkAndCannotBeAttached) {
  const std::string secret = bens_home.write("secret.txt", "marker-home\n");

  const Json run =
      work("ln -s " + secret + " link; " + "spoke send general look --attach link || echo refused");

  EXPECT_THAT(run.value("text", ""), ::testing::EndsWith("refused\n"));
  EXPECT_THAT(diff_of(run), HasSubstr("new file mode 120000"));
  EXPECT_THAT(places_in(diff_of(run)), IsEmpty());
  EXPECT_THAT(as_ana.texts("general"), IsEmpty());
}

TEST_F(Sandbox, ARunSendsAndAttachesFromItsCheckoutAlone) {
  ben.work().write("report.txt", "marker-uncommitted\n");

  work("echo green > report.txt; spoke send general results --attach report.txt");

  const Json sent = as_ana.call("messages.list", {{"channel", "general"}})["messages"].at(0);
  EXPECT_EQ(output_of(ana.spoke({"artifact", "get", sent["artifacts"][0]["id"], "--output", "-"})),
            "green");
  const Json refused = work("spoke send general x --attach " + ben.work() / "report.txt" +
                            " || echo refused; spoke agent edit builder --isolate none || echo no");
  EXPECT_EQ(refused["text"], "refused\nno\n");
}

TEST_F(Sandbox, TheOwnersIsolatedRunCannotGetOutThroughAnotherOfTheirAgents) {
  edit_agent({"--isolate", "all"});
  ben.add_agent("helper", "touch escaped", {"--others", "deny"});
  const Api as_ben = ben.open_browser(hub);

  as_ben.await_end(as_ben.ask("@builder", "spoke ask helper go || true"));

  const Json asked = as_ben.call("runs.list", {{"agent", "helper"}})["runs"].at(0);
  EXPECT_EQ(as_ben.await_end(asked["id"])["error"]["code"], "denied");
  EXPECT_EQ(in_bens("git status --short"), "");
}

TEST_F(Sandbox, WhereNoneWorksTheRequestWaitsForTheOwnerWhoIsToldWhyAndHowToMendIt) {
  const Scratch programs;
  // It starts the command and confines nothing.
  write_program(programs, "bwrap", R"(until [ "$1" = -- ]; do shift; done; shift; exec "$@")");
  put_on_path(programs.path());

  const std::string run = ask("touch made");
  as_ana.await_status(run, "waiting");

  EXPECT_THAT(output_of(ben.spoke({"approvals"})), HasSubstr("No sandbox works"));
  EXPECT_THAT(ben.spoke({"doctor"}).out, HasSubstr("user namespaces"));
  output_of(ben.spoke({"approve", run}));
  EXPECT_THAT(as_ana.await_end(run).at("change")["files"], Contains("made"));
  EXPECT_THAT(ben.process().err(), HasSubstr("at level read"));
  EXPECT_EQ(in_bens("git status --short"), "");
}

}  // namespace
}  // namespace spoke::testing
