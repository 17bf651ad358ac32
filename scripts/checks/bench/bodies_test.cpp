#include "scripts/checks/bench/bodies.hpp"

#include <gtest/gtest.h>

namespace spoke::bench {
namespace {

TEST(Tally, TakesEachSendersBodiesInOrder) {
  Tally tally(2);
  EXPECT_EQ(body_of(1, 0).size(), kBodyBytes);
  EXPECT_EQ(tally.take(body_of(1, 0)), 1U);
  EXPECT_EQ(tally.take(body_of(0, 0)), 0U);
  EXPECT_EQ(tally.take(body_of(1, 1)), 1U);
}

TEST(Tally, ObjectsToARepeatAGapAChangeAndAStranger) {
  std::string changed = body_of(0, 1);
  changed.back() = '!';
  for (const std::string& wrong : {body_of(0, 0), body_of(0, 2), changed,
                                   body_of(0, 1).substr(0, 100), body_of(1, 0), std::string()}) {
    Tally tally(1);
    tally.take(body_of(0, 0));
    EXPECT_THROW(tally.take(wrong), std::runtime_error) << wrong;
  }
}

}  // namespace
}  // namespace spoke::bench
