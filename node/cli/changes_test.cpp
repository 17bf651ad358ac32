#include "node/runs/testing/lending.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

using Changes = Lending;

TEST_F(Changes, AskSaysHowToSeeAndTakeTheChange) {
  const Finished asked = ana.spoke({"ask", "builder", "sed -i s/two/2/ a.txt; printf fixed"});
  const Json run = as_ana.call("runs.list")["runs"].at(0);

  EXPECT_EQ(output_of(asked), "fixed");
  EXPECT_THAT(asked.err, HasSubstr("\nIt changed 1 file (+1 -1)"));
  EXPECT_THAT(asked.err, HasSubstr("spoke change apply " + run.value("id", "")));
  EXPECT_THAT(diff_of(run), HasSubstr("\n-two\n+2\n"));
  EXPECT_THAT(output_of(apply(run)), HasSubstr("a.txt"));
  EXPECT_EQ(ana.work().read("a.txt"), "one\n2\nthree\n");
  EXPECT_THAT(output_of(apply(run)), HasSubstr("already here"));
}

TEST_F(Changes, AFailureStartsALineOfItsOwnAfterAPipedAnswer) {
  const Finished asked = ana.spoke({"ask", "builder", "printf half; exit 3"});

  EXPECT_EQ(asked.out, "half");
  EXPECT_THAT(asked.err, ::testing::StartsWith("\n"));
}

TEST_F(Changes, RenamesModesLinksBinaryFilesAndOddNamesSurvive) {
  const std::string script = R"sh(mkdir docs; mv a.txt docs/moved.txt; chmod +x b.txt
    printf '\0\377\1' > data.bin; ln -s b.txt link; touch empty
    for name in 'two words' '"quoted"' 旧版.txt ./-rf "$(printf 'new\nline')" "$(printf '\351')"; do
      echo odd > "$name"
    done)sh";
  const std::string tree = "git add -A; git write-tree";

  output_of(apply(work(script)));

  in_bens(script);
  EXPECT_EQ(in_anas(tree), in_bens(tree));
}

TEST_F(Changes, LineEndsAndEncodingsStayAsTheAgentWroteThem) {
  ben.work().write("dos.txt", "one\r\ntwo\r\nthree");
  ben.work().write("latin.txt", "caf\xE9\nna\xEFve\n");
  publish();

  const Json run = work("export LC_ALL=C; sed -i s/two/2/ dos.txt; sed -i s/caf/Caf/ latin.txt");

  EXPECT_EQ(run.at("change")["added"], 2);
  EXPECT_EQ(run.at("change")["removed"], 2);
  EXPECT_THAT(diff_of(run), HasSubstr("+Caf\xE9\n"));
  for (const std::string autocrlf : {"false", "true", "input"}) {
    in_anas("git config core.autocrlf false; git reset -q --hard; git config core.autocrlf " +
            autocrlf);
    output_of(apply(run));
    EXPECT_EQ(ana.work().read("dos.txt"), "one\r\n2\r\nthree") << autocrlf;
    EXPECT_EQ(ana.work().read("latin.txt"), "Caf\xE9\nna\xEFve\n") << autocrlf;
  }
}

TEST_F(Changes, FitsAFileThatGitCheckedOutWithOtherLineEnds) {
  in_anas("git config core.autocrlf true; rm a.txt; git checkout -q a.txt");
  in_anas("git config apply.ignoreWhitespace change");

  output_of(apply(work("sed -i s/two/2/ a.txt")));

  EXPECT_EQ(ana.work().read("a.txt"), "one\r\n2\r\nthree\r\n");
}

TEST_F(Changes, NoBranchCommitsAFileWithoutItsFilter) {
  const std::string declare = "echo '*.key filter=crypt' > .gitattributes";
  const Json with_its_own = work("echo plain > new.key; " + declare);
  EXPECT_THAT(apply(with_its_own, {"--branch", "theirs"}).err, HasSubstr("has the git filter"));

  in_anas(declare);
  const Json run = work("echo plain > new.key");
  EXPECT_THAT(apply(run, {"--branch", "theirs"}).err, HasSubstr("new.key has the git filter"));

  EXPECT_EQ(in_anas("git branch --list theirs"), "");
}

TEST_F(Changes, NoBranchMissesAFilterOutsideASparseCheckout) {
  ben.work().write("web/.gitattributes", "*.key filter=crypt\n");
  publish();
  in_anas("git sparse-checkout set docs");

  EXPECT_THAT(apply(work("echo plain > web/new.key"), {"--branch", "theirs"}).err,
              HasSubstr("has the git filter"));
}

TEST_F(Changes, LocalWorkIsKeptAndAConflictChangesNothing) {
  const Json run = work("sed -i s/three/3/ a.txt; echo wasp > b.txt; echo theirs > new.txt");
  const std::string state = "git status --short; git diff HEAD; cat *.txt";

  for (const auto& [local, file] :
       {std::pair("echo mine > b.txt", "b.txt"), {"echo mine > new.txt", "new.txt"}}) {
    const std::string before = in_anas(std::string(local) + "; " + state);
    const Finished conflict = apply(run);
    EXPECT_NE(conflict.code, 0);
    EXPECT_THAT(conflict.err, HasSubstr(file));
    EXPECT_EQ(in_anas(state), before);
    in_anas("git reset -q --hard; git clean -qf");
  }
  in_anas("sed -i s/one/1/ a.txt; echo staged > other.txt; git add other.txt");
  output_of(apply(run));
  EXPECT_EQ(ana.work().read("a.txt"), "1\ntwo\n3\n");
  EXPECT_EQ(in_anas("git diff --cached --name-only"), "other.txt");
}

TEST_F(Changes, AFileOutsideASparseCheckoutIsNotTakenForDeleted) {
  ben.work().write("web/page.txt", "page\n");
  publish();
  in_anas("git sparse-checkout set docs");
  const Json run = work("rm web/page.txt; echo wasp > b.txt");

  EXPECT_THAT(apply(run).err, HasSubstr("web/page.txt is outside your sparse checkout"));
  EXPECT_EQ(in_anas("git status --short"), "");

  in_anas("git sparse-checkout add web");
  output_of(apply(run));
  EXPECT_EQ(in_anas("git status --short"), "M b.txt\n D web/page.txt");
}

TEST_F(Changes, OnABranchItIsOneCommitAndTheWorkTreeIsLeftAlone) {
  const Json run = work("echo wasp > b.txt");
  ana.work().write("b.txt", "mine\n");

  output_of(apply(run, {"--branch", "fix"}));

  EXPECT_EQ(in_anas("git show fix:b.txt; git log --format=%an HEAD..fix; cat b.txt"),
            "wasp\nbuilder\nmine");
  EXPECT_THAT(apply(run, {"--branch", "fix"}).err, HasSubstr("already a branch"));
  EXPECT_THAT(apply(run, {"--branch", "a..b"}).err, HasSubstr("cannot be a branch"));
}

TEST_F(Changes, FilesThatRunByThemselvesArePointedOut) {
  const Json run = work(R"(mkdir -p .husky .github/workflows
    touch .husky/pre-commit .github/workflows/ci.yml .envrc plain.txt)");

  EXPECT_THAT(run.at("change")["autorun"],
              ElementsAre(".envrc", ".github/workflows/ci.yml", ".husky/pre-commit"));
  const std::string warning = apply(run).err;
  EXPECT_THAT(warning, HasSubstr(".husky/pre-commit"));
  EXPECT_THAT(warning, Not(HasSubstr("plain.txt")));
}

TEST_F(Changes, ComesFromARunThatFailedOrWasStopped) {
  const Json failed = as_ana.await_end(ask("echo half > failed.txt; exit 3"));
  EXPECT_EQ(failed["status"], "failed");
  EXPECT_THAT(diff_of(failed), HasSubstr("+half"));

  const std::string stopped = ask("echo half > stopped.txt; echo begun; " + gate());
  await_text(stopped, "begun\n");
  as_ana.call("runs.cancel", {{"runId", stopped}});
  EXPECT_THAT(diff_of(as_ana.run(stopped)), HasSubstr("stopped.txt"));
}

TEST_F(Changes, ComesOnceTheHubIsBack) {
  const std::string run = ask("echo begun; " + gate() + "touch late");
  await_text(run, "begun\n");
  hub.stop();
  open_gate();
  hub.start();

  EXPECT_THAT(as_ana.await_end(run).at("change")["files"], ElementsAre("late"));
}

TEST_F(Changes, SaysSoWhenThereIsNoneOrNoRepositoryToApplyItTo) {
  EXPECT_THAT(apply(work("true")).err, HasSubstr("no change"));
  in_anas("rm -rf .git");
  EXPECT_THAT(apply(work("touch made")).err, HasSubstr("in your clone"));
}

TEST_F(Changes, IsAsPrivateAsItsThread) {
  const Json run = work("touch made");

  EXPECT_THAT(
      hub.join("cy").attempt("artifacts.get", {{"artifactId", run.at("change")["artifactId"]}}),
      FailsWith(Errc::not_found));
}

TEST_F(Changes, AWriteThatFailsHalfwayIsUndone) {
  ben.work().write("folder/old.txt", "old\n");
  ben.work().write("z.txt", "one\n\n\n\n\n\nseven\n");
  publish();
  const std::string edits = "echo four >> a.txt; echo eight >> z.txt; ";
  const std::string state = "git status --short; git diff HEAD; ls -lR --time-style=+";

  for (const auto& [theirs, mine] :
       {std::pair("mkdir notes; touch notes/n.md", "echo mine > notes"),
        {"rm -r folder; ln -s . folder", "touch folder/stray"}}) {
    const Json run = work(edits + theirs);
    const std::string before =
        in_anas("sed -i s/one/1/ z.txt; " + std::string(mine) + "; " + state);
    EXPECT_THAT(apply(run).err, HasSubstr("nothing was changed")) << theirs;
    EXPECT_EQ(in_anas(state), before) << theirs;
  }
}

TEST_F(Changes, AnEditOfAFileThatSetupChangedFitsTheBase) {
  edit_agent({"--setup", "sed -i s/one/1/ a.txt; echo locked >> b.txt"});

  output_of(apply(work("sed -i s/two/2/ a.txt")));

  EXPECT_EQ(in_anas("cat a.txt b.txt"), "1\n2\nthree\nbee");
}

TEST_F(Changes, AFileThatGitRefusesIsNamedAndTheRestComes) {
  const Json run = work("echo four >> a.txt; mkdir git~1; touch git~1/odd");

  EXPECT_THAT(run.at("change")["files"], ElementsAre("a.txt"));
  EXPECT_THAT(apply(run).err, HasSubstr("git~1/odd"));
}

TEST_F(Changes, OneThatIsTooLargeNamesItsLargestFileAndAFollowUpMendsIt) {
  const Json first = work("echo four >> a.txt; yes | head -c 40000000 > core.txt");

  EXPECT_THAT(apply(first).err, HasSubstr("largest are core.txt, a.txt"));
  EXPECT_THAT(work("rm core.txt", first).at("change")["files"], ElementsAre("a.txt"));
}

}  // namespace
}  // namespace spoke::testing
