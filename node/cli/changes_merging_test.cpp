#include "node/runs/testing/lending.hpp"

// How `spoke change apply` merges a change with the person's own edits and with earlier changes.
namespace spoke::testing {
namespace {

using ::testing::HasSubstr;

using Changes = Lending;

TEST_F(Changes, ASecondChangeOfAThreadAddsOnlyWhatIsNew) {
  const Json first = work("sed -i s/two/2/ a.txt; echo first > new.txt; touch scrap");
  const Json second = work("sed -i s/2/II/ a.txt; echo second >> new.txt; rm scrap", first);

  for (const std::string then : {"true", "git add -A; git commit -q -m first"}) {
    in_anas("git reset -q --hard origin/HEAD; git clean -qf");
    output_of(apply(first));
    in_anas(then);
    output_of(apply(second));
    EXPECT_EQ(in_anas("ls; cat a.txt new.txt"),
              "a.txt\nb.txt\nnew.txt\none\nII\nthree\nfirst\nsecond");
  }
}

TEST_F(Changes, AFollowUpLeavesALineThatYouRewroteOnlyIfYouHadTakenIt) {
  const Json first = work("sed -i s/two/2/ a.txt");
  const Json second = work("echo notes > new.txt", first);
  in_anas("sed -i s/two/mine/ a.txt");
  EXPECT_THAT(apply(second).err, HasSubstr("conflicts"));

  in_anas("git checkout -q a.txt");
  output_of(apply(first));
  in_anas("sed -i s/2/mine/ a.txt; git commit -qam mine");
  EXPECT_THAT(apply(second).err, HasSubstr("only what is new"));

  EXPECT_EQ(in_anas("cat a.txt new.txt"), "one\nmine\nthree\nnotes");
}

TEST_F(Changes, AnEarlierOneThatWasDiscardedIsNotTakenToBeThere) {
  const Json first = work("sed -i s/two/2/ a.txt; echo library > lib.txt");
  const Json second = work("echo main > main.txt", first);
  output_of(apply(first));
  in_anas("git reset -q --hard; git clean -qf; sed -i s/two/mine/ a.txt; git commit -qam mine");

  EXPECT_THAT(apply(second).err, HasSubstr("conflicts"));
  output_of(apply(second, {"--branch", "theirs"}));

  EXPECT_EQ(in_anas("git show theirs:lib.txt theirs:main.txt"), "library\nmain");
}

TEST_F(Changes, DiscardingTwoIsNotTakenForGoingBackToTheFirst) {
  in_bens("seq 20 > x");
  publish();
  const Json first = work("sed -i -e 5s/5/agent/ -e 15s/15/agent/ x");
  const Json second = work("echo wasp > b.txt", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(first));
  output_of(apply(second));
  in_anas("git reset -q --hard; sed -i 5s/5/mine/ x");

  EXPECT_THAT(apply(third).err, HasSubstr("nothing was changed: x"));
}

TEST_F(Changes, ABranchThatStartsAtTheBaseDoesNotReplaceAnEarlierOne) {
  in_bens("seq 20 | tee x > y");
  publish();
  const Json first = work("sed -i 5s/5/first/ x y");
  const Json second = work("sed -i s/first/second/ x; git checkout -q y", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(first));
  in_anas("sed -i s/first/mine/ x; git commit -qam mine");
  EXPECT_THAT(output_of(apply(second, {"--branch", "theirs"})), HasSubstr("does not fit HEAD"));
  in_anas("git merge -q --no-edit -X theirs theirs");

  output_of(apply(third));

  EXPECT_EQ(in_anas("grep -n '[a-z]' x y"), "x:5:second\nx:21:third");
}

TEST_F(Changes, YourOwnEditStaysThoughAChangeThatYouNeverTookMadeTheSame) {
  const Json first = work("rm b.txt; touch scrap");
  const Json second = work("echo bee > b.txt; sed -i s/two/2/ a.txt", first);
  in_anas("git rm -q b.txt; git commit -qm gone");

  output_of(apply(second));

  EXPECT_EQ(in_anas("ls"), "a.txt\nscrap");
}

TEST_F(Changes, FitsWhenOnlySomeFilesOfAnEarlierOneWereKept) {
  const Json first = work("sed -i s/two/2/ a.txt; echo notes > new.txt");
  const Json second = work("rm new.txt; echo wasp > b.txt", first);
  output_of(apply(first));

  in_anas("git checkout -q a.txt");
  output_of(apply(first));
  in_anas("git checkout -q a.txt");
  output_of(apply(second));

  EXPECT_EQ(in_anas("ls; cat a.txt b.txt"), "a.txt\nb.txt\none\n2\nthree\nwasp");
}

TEST_F(Changes, AnEditDoesNotSlideToOtherLinesThatLookTheSame) {
  in_bens("(seq 9; seq 9) > twice.txt");
  publish();
  const Json run = work("sed -i 5s/5/agent/ twice.txt");

  in_anas("sed -i 5s/5/mine/ twice.txt");
  EXPECT_THAT(apply(run).err, HasSubstr("conflicts"));

  in_anas("git checkout -q twice.txt");
  output_of(apply(run));
  EXPECT_THAT(output_of(apply(run)), HasSubstr("already here"));
  EXPECT_EQ(in_anas("grep -n agent twice.txt"), "5:agent");
}

TEST_F(Changes, AnEditThatFitsIsNotLeftToAMergeDriver) {
  in_bens("seq 40 > long.txt");
  publish();
  const Json run = work("sed -i 5s/5/agent/ long.txt");
  in_anas("git config merge.ours.driver true");

  for (const std::string attribute : {"merge=ours", "-merge"}) {
    ana.work().write(".gitattributes", "long.txt " + attribute + "\n");
    in_anas("git checkout -q long.txt; sed -i 35s/35/mine/ long.txt");
    output_of(apply(run));
    EXPECT_EQ(in_anas("grep '[a-z]' long.txt"), "agent\nmine") << attribute;
  }
}

TEST_F(Changes, AnAttributeOfOneFileNeitherDropsAnEditNorLetsAnotherSlide) {
  in_bens("(seq 9; seq 9) > twice.txt; seq 40 > long.txt");
  ben.work().write(".gitattributes", "long.txt merge=ours\n");
  publish();
  const Json run = work("sed -i 5s/5/agent/ twice.txt long.txt");
  in_anas("git config merge.ours.driver true; sed -i 35s/35/mine/ long.txt");

  in_anas("sed -i 5s/5/mine/ twice.txt");
  EXPECT_THAT(apply(run).err, HasSubstr("nothing was changed: twice.txt"));

  in_anas("git checkout -q twice.txt; sed -i 7s/7/mine/ twice.txt");
  output_of(apply(run));
  EXPECT_EQ(in_anas("grep -hn '[a-z]' twice.txt long.txt"), "5:agent\n7:mine\n5:agent\n35:mine");
}

// Each runs with the base commit, and then without it.
struct ChangesOnAnyBase : Lending, ::testing::WithParamInterface<bool> {
  void begin_with(const std::string& script) {
    in_bens(script);
    publish();
    if (!GetParam()) in_bens("git commit -q --allow-empty -m unpushed");
  }

  std::string words_in_anas() const { return in_anas("grep -n '[a-z]' x y || true"); }
};

TEST_P(ChangesOnAnyBase, WhatAFollowUpTakesBackGoesThoughYouEditedBesideIt) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/agent/ x y");
  const Json second = work("git checkout -q y", first);
  output_of(apply(first));
  in_anas("sed -i 8s/8/mine/ y");

  output_of(apply(second));

  EXPECT_EQ(words_in_anas(), "x:5:agent\ny:8:mine");
}

TEST_P(ChangesOnAnyBase, LinesThatLookLikeAnEditAreNotTakenForIt) {
  begin_with("(seq 9; seq 9) | sed -e 5s/5/bug/ -e 14s/5/good/ > x; touch y");
  const Json first = work("sed -i s/bug/good/ x");
  const Json second = work("echo more > y", first);

  output_of(apply(second));
  EXPECT_EQ(words_in_anas(), "x:5:good\nx:14:good\ny:1:more");

  in_anas("git checkout -q x y; sed -i 7s/7/mine/ x");
  output_of(apply(first));
  EXPECT_EQ(words_in_anas(), "x:5:good\nx:7:mine\nx:14:good");
}

TEST_P(ChangesOnAnyBase, YourEditStaysThoughItEqualsPartOfOneThatYouNeverTook) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/same/ x y");
  const Json second = work("git checkout -q y", first);
  in_anas("sed -i 5s/5/same/ y; sed -i 8s/8/mine/ x");

  output_of(apply(second));

  EXPECT_EQ(words_in_anas(), "x:5:same\nx:8:mine\ny:5:same");
}

TEST_P(ChangesOnAnyBase, AFollowUpReplacesOneThatCameOnABranch) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/first/ x y");
  const Json second = work("sed -i s/first/second/ x; git checkout -q y", first);
  output_of(apply(first, {"--branch", "theirs"}));
  in_anas("git merge -q theirs; sed -i 8s/8/mine/ x");

  output_of(apply(second));

  EXPECT_EQ(words_in_anas(), "x:5:second\nx:8:mine");
}

TEST_P(ChangesOnAnyBase, YourEditsFollowARenamedFile) {
  begin_with("seq 40 > old; seq 9 > older");
  const Json run = work("mv old x; mv older y; sed -i 5s/5/agent/ x");
  in_anas("sed -i 8s/8/mine/ old older");

  output_of(apply(run));

  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:8:mine\ny:8:mine");
  EXPECT_EQ(in_anas("ls"), "a.txt\nb.txt\nx\ny");
}

TEST_F(Changes, OneThatRenamesIsAlreadyHereAfterYouHaveEditedTheFile) {
  const Json run = work("mv a.txt moved.txt");
  output_of(apply(run));
  in_anas("echo mine >> moved.txt");

  EXPECT_THAT(output_of(apply(run)), HasSubstr("already here"));
}

TEST_P(ChangesOnAnyBase, OneThatYouThrewAwayComesAgainBesideYourOwnEdit) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/first/ x");
  const Json second = work("sed -i s/first/second/ x", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(first));
  output_of(apply(second));
  in_anas("git checkout -q x; sed -i 8s/8/mine/ x");

  output_of(apply(third));

  EXPECT_EQ(words_in_anas(), "x:5:second\nx:8:mine\nx:21:third");
}

TEST_P(ChangesOnAnyBase, YourEditStaysInAFileThatOnlyGotAnotherMode) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("chmod +x x");
  const Json second = work("sed -i 5s/5/agent/ x", first);
  const Json third = work("sed -i s/agent/5/ x", first);
  output_of(apply(first));
  in_anas("sed -i 15s/15/mine/ x");

  output_of(apply(second));
  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:15:mine");

  output_of(apply(third));
  EXPECT_EQ(words_in_anas(), "x:15:mine");
}

TEST_P(ChangesOnAnyBase, WhatYouPutBackAfterTheAgentTookItOutIsYours) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/agent/ x y");
  const Json second = work("git checkout -q y", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(first));
  output_of(apply(second));
  in_anas("sed -i 5s/5/agent/ y");

  EXPECT_THAT(apply(third).err, HasSubstr("restored lines of an earlier change"));

  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:21:third\ny:5:agent");
}

TEST_P(ChangesOnAnyBase, OneThatYouSkippedIsNotTakenForAnEqualOneThatYouApplied) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/agent/ x");
  const Json second = work("sed -i 5s/5/agent/ y", first);
  work("git checkout -q y", first);
  const Json fourth = work("echo fourth >> x", first);
  output_of(apply(first));
  output_of(apply(second));

  output_of(apply(fourth));

  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:21:fourth");
}

TEST_P(ChangesOnAnyBase, WhatWasTakenBackGoesAgainAfterYouDiscardAFollowUp) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/agent/ x y; touch notes");
  const Json second = work("git checkout -q y; echo second >> x", first);
  const Json third = work("sed -i s/second/third/ x", first);
  output_of(apply(first));
  in_anas("rm notes; git commit -qam first");
  output_of(apply(second));

  output_of(apply(third, {"--branch", "theirs"}));
  EXPECT_EQ(in_anas("git grep -hn '[a-z]' theirs x y"), "5:agent\n21:third");

  in_anas("git reset -q --hard");
  output_of(apply(second));
  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:21:second");

  in_anas("git reset -q --hard");
  output_of(apply(third));
  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:21:third");
}

TEST_P(ChangesOnAnyBase, YourEditStaysInAFileThatTheAgentHasTakenBack) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/first/ x y; touch notes");
  const Json second = work("git checkout -q y; sed -i s/first/second/ x", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(first));
  output_of(apply(second));

  in_anas("sed -i 5s/5/mine/ y");
  EXPECT_THAT(output_of(apply(second)), HasSubstr("already here"));

  in_anas("rm notes; sed -i s/mine/first/ y");
  output_of(apply(third));
  EXPECT_EQ(words_in_anas(), "x:5:second\nx:21:third\ny:5:first");
}

TEST_P(ChangesOnAnyBase, AnEarlierWordingThatYouWentBackToInOneFileStays) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/first/ x y");
  const Json second = work("sed -i s/first/second/ x y", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(first));
  output_of(apply(second));
  in_anas("sed -i s/second/first/ x");

  EXPECT_THAT(apply(third).err, HasSubstr("only what is new"));

  EXPECT_EQ(words_in_anas(), "x:5:first\nx:21:third\ny:5:second");
}

TEST_P(ChangesOnAnyBase, AFollowUpReplacesAnOlderOneThatYouAppliedLast) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/agent/ x y");
  const Json second = work("git checkout -q y", first);
  const Json third = work("echo third >> x", first);
  output_of(apply(second));
  output_of(apply(first));

  output_of(apply(third));

  EXPECT_EQ(words_in_anas(), "x:5:agent\nx:21:third");
}

TEST_P(ChangesOnAnyBase, OneOnABranchCountsAsTakenOnceYouHaveMergedIt) {
  begin_with("seq 20 | tee x > y");
  const Json first = work("sed -i 5s/5/agent/ x y");
  const Json second = work("git checkout -q x y; touch new", first);
  output_of(apply(first, {"--branch", "theirs"}));

  in_anas("sed -i 5s/5/agent/ x; git commit -qam mine");
  output_of(apply(second, {"--branch", "before"}));
  EXPECT_EQ(in_anas("git diff --name-only HEAD before"), "new");

  in_anas("git merge -q theirs; sed -i s/agent/mine/ y");
  EXPECT_THAT(apply(second).err, HasSubstr("nothing was changed: y"));
}

TEST_P(ChangesOnAnyBase, AFileThatTheAgentDeletedComesBackUnderANewName) {
  begin_with("seq 20 > x");
  const Json first = work("rm x");
  const Json second = work("git checkout -q x; mv x y", first);
  output_of(apply(first));

  output_of(apply(second));

  EXPECT_EQ(in_anas("ls; wc -l < y"), "a.txt\nb.txt\ny\n20");
}

TEST_P(ChangesOnAnyBase, YourEditsFollowASecondRenameAndItsUndoing) {
  begin_with("seq 20 > x");
  const Json first = work("mv x one");
  const Json second = work("mv one y", first);
  const Json third = work("mv y x; touch new", first);
  output_of(apply(first));
  in_anas("sed -i 8s/8/mine/ one");

  output_of(apply(second));
  EXPECT_EQ(in_anas("ls; grep mine y"), "a.txt\nb.txt\ny\nmine");

  output_of(apply(third));
  EXPECT_EQ(in_anas("ls; grep mine x"), "a.txt\nb.txt\nnew\nx\nmine");
}

TEST_P(ChangesOnAnyBase, ARenameOfAFileThatYouRenamedTooConflicts) {
  begin_with("seq 20 > old");
  const Json run = work("mv old x");
  in_anas("git mv old mine");

  EXPECT_THAT(apply(run).err, HasSubstr("nothing was changed: old"));
}

INSTANTIATE_TEST_SUITE_P(Base, ChangesOnAnyBase, ::testing::Bool());

TEST_F(Changes, WithoutItsFilesAFollowUpIsPatchedInOrLeavesNoPartBehind) {
  in_bens("seq 40 | tee x > y");
  publish();
  in_bens("echo 41 | tee -a x >> y; git commit -qam unpushed");
  const Json first = work("sed -i 5s/5/agent/ x y");
  const Json second = work("git checkout -q y", first);
  output_of(apply(first));
  EXPECT_THAT(output_of(apply(first)), HasSubstr("already here"));

  in_anas("sed -i 8s/8/mine/ y");
  EXPECT_THAT(apply(second).err, HasSubstr("which this clone lacks"));

  in_anas("sed -i 8s/mine/8/ y");
  output_of(apply(second));
  EXPECT_EQ(in_anas("grep -n '[a-z]' x y"), "x:5:agent");
}

TEST_F(Changes, AFileThatYourCloneLacksDoesNotLetAnothersEditSlide) {
  in_bens("(seq 9; seq 9) > twice; seq 40 > y");
  publish();
  in_bens("echo 41 >> y; git commit -qam unpushed");
  const Json run = work("sed -i 5s/5/agent/ twice y");
  in_anas("sed -i 5s/5/mine/ twice");

  EXPECT_THAT(apply(run).err, HasSubstr("nothing was changed: twice"));
}

TEST_F(Changes, WithoutItsFilesAFollowUpReplacesOneThatCameOnABranch) {
  in_bens("seq 40 | tee x > y");
  publish();
  in_bens("echo 41 | tee -a x >> y; git commit -qam unpushed");
  const Json first = work("sed -i 5s/5/agent/ x y");
  const Json second = work("git checkout -q x", first);
  output_of(apply(first, {"--branch", "theirs"}));
  in_anas("git merge -q theirs");
  EXPECT_THAT(output_of(apply(first)), HasSubstr("already here"));

  output_of(apply(second));

  EXPECT_EQ(in_anas("grep -n '[a-z]' x y"), "y:5:agent");
}

TEST_F(Changes, WithoutItsFilesAModeThatIsTakenBackGoes) {
  in_bens("seq 40 | tee x > y");
  publish();
  in_bens("echo 41 | tee -a x >> y; git commit -qam unpushed");
  const Json first = work("chmod +x x; sed -i 5s/5/agent/ y");
  const Json second = work("chmod -x x", first);
  output_of(apply(first));

  output_of(apply(second));

  EXPECT_EQ(in_anas("git status --short"), "M y");
}

TEST_F(Changes, WithoutItsFilesTakingOutAnOlderOneIsNotEnough) {
  in_bens("seq 40 | tee x y > z");
  publish();
  in_bens("echo 41 | tee -a x y >> z; git commit -qam unpushed");
  const Json first = work("sed -i 5s/5/agent/ x");
  const Json second = work("sed -i 5s/5/agent/ y", first);
  const Json third = work("git checkout -q y; sed -i 5s/5/agent/ z", first);
  output_of(apply(first));
  output_of(apply(second));
  in_anas("sed -i 8s/8/mine/ y");

  EXPECT_THAT(apply(third).err, HasSubstr("which this clone lacks"));
}

TEST_F(Changes, YourFileStaysInAFolderThatReplacedAFile) {
  const Json first = work("rm b.txt; mkdir b.txt; touch b.txt/theirs");
  const Json second = work("echo four >> a.txt", first);
  output_of(apply(first));
  in_anas("echo mine > b.txt/mine; git add -A; git commit -qm mine");

  output_of(apply(second));

  EXPECT_EQ(in_anas("git status --short"), "M a.txt");
}

TEST_F(Changes, WithoutTheBaseCommitItAppliesWhereTheLinesFitOrNamesTheCommit) {
  in_bens("echo wasp > b.txt; git commit -q -am unpushed");

  output_of(apply(work("sed -i s/two/2/ a.txt")));
  const Finished misfit = apply(work("echo hornet > b.txt"));

  EXPECT_EQ(ana.work().read("a.txt"), "one\n2\nthree\n");
  EXPECT_NE(misfit.code, 0);
  EXPECT_THAT(misfit.err, HasSubstr(in_bens("git rev-parse HEAD")));
}

TEST_F(Changes, WhatAFollowUpTakesBackIsTakenOut) {
  const Json first = work("echo four >> a.txt; touch debug.txt");
  const Json second = work("git diff --name-only; rm debug.txt", first);
  const Json third = work("git checkout -q a.txt", first);
  EXPECT_EQ(second["text"], "a.txt\n");

  output_of(apply(first));
  output_of(apply(second));
  EXPECT_EQ(in_anas("git status --short"), "M a.txt");
  EXPECT_THAT(apply(third).err, HasSubstr("git apply --reverse"));
  output_of(
      run({"git", "-C", ana.work().path(), "apply", "--reverse"}, {}, diff_of(second) + "\n"));
  EXPECT_EQ(in_anas("git status --short"), "");
}

}  // namespace
}  // namespace spoke::testing
