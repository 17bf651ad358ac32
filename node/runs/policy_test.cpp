#include "node/runs/policy.hpp"

#include <gtest/gtest.h>

namespace spoke::node {
namespace {

struct PolicyTest : ::testing::Test {
  Level level_for(const std::vector<PrincipalId>& chain, std::optional<Level> approved = {}) const {
    return level_of(
        policy, owner.id,
        spoke::Run{
            .origin_id = chain.front(), .chain_member_ids = chain, .approved_level = approved});
  }

  Member owner{{"member_1"}, "ben"};
  Member ada{{"member_2"}, "ada"};
  Member cy{{"member_3"}, "cy"};
  Policy policy;
};

TEST_F(PolicyTest, LetsTheOwnerWriteAndHasOthersAskByDefault) {
  EXPECT_EQ(level_for({owner.id}), Level::write);
  EXPECT_EQ(level_for({ada.id}), Level::ask);
}

TEST_F(PolicyTest, KeepsTheLatestLevelOfEachMember) {
  set_level(policy, owner.id, ada, Level::full);
  set_level(policy, owner.id, ada, Level::deny);
  set_level(policy, owner.id, owner, Level::read);

  EXPECT_EQ(level_for({ada.id}), Level::deny);
  EXPECT_EQ(level_for({owner.id}), Level::read);
  EXPECT_EQ(level_for({cy.id}), Level::ask);
}

TEST_F(PolicyTest, GivesNothingToWhoeverNextHoldsAHandle) {
  set_level(policy, owner.id, ada, Level::full);

  EXPECT_EQ(level_for({{"member_4"}}), Level::ask);
  EXPECT_EQ(level_for({{"ada"}}), Level::ask);
}

TEST_F(PolicyTest, TakesTheLowestLevelWhereverItIsInTheChain) {
  set_level(policy, owner.id, ada, Level::full);
  set_level(policy, owner.id, cy, Level::read);

  EXPECT_EQ(level_for({ada.id, owner.id}), Level::write);
  EXPECT_EQ(level_for({cy.id, ada.id, owner.id}), Level::read);
  EXPECT_EQ(level_for({owner.id, cy.id, ada.id}), Level::read);
}

TEST_F(PolicyTest, CountsTheOriginEvenIfTheHubLeavesItOutOfTheChain) {
  const spoke::Run run{.origin_id = ada.id, .chain_member_ids = {owner.id}};

  EXPECT_EQ(level_of(policy, owner.id, run), Level::ask);
}

TEST_F(PolicyTest, LetsAnApprovalRaiseOnlyAskAndOnlyToWrite) {
  EXPECT_EQ(level_for({ada.id}, Level::read), Level::read);
  EXPECT_EQ(level_for({ada.id}, Level::full), Level::write);
  for (const Level level : {Level::deny, Level::read}) {
    policy.others = level;
    EXPECT_EQ(level_for({ada.id}, Level::write), level);
  }
}

}  // namespace
}  // namespace spoke::node
