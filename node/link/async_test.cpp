#include "shared/base/async.hpp"

#include "shared/base/lifetime.hpp"
#include "shared/testing/expect.hpp"

namespace spoke {
namespace {

using namespace spoke::testing;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

struct AsyncTest : ::testing::Test {
  struct Question {
    std::string text;
  };

  Async<int> ask(const Question& question) {
    asked.push_back(question.text);
    return Async<int>([this](Async<int>::Done done) {
      if (at_once) return done(*at_once);
      waiting = lifetime.guard(std::move(done));
    });
  }

  Async<int> one(std::shared_ptr<int> kept) {
    SPOKE_AWAIT(number, ask({"a question that is too long for a short string"}));
    if (number < 0) throw std::runtime_error("negative");
    co_return number + *kept;
  }

  Async<int> sum(std::shared_ptr<int> kept) {
    SPOKE_AWAIT(first, one(kept));
    SPOKE_AWAIT(second, one(kept));
    co_return first + second;
  }

  void start() {
    sum(held).then([this](Result<int> result) { results.push_back(std::move(result)); });
  }

  void answer(const Result<int>& result) { std::exchange(waiting, nullptr)(result); }

  std::shared_ptr<int> held = std::make_shared<int>(100);
  std::vector<std::string> asked;
  std::optional<int> at_once;
  Async<int>::Done waiting;
  std::vector<Result<int>> results;
  Lifetime lifetime;
};

TEST_F(AsyncTest, GoesOnWithEachAnswerWhetherItComesLaterOrAtOnce) {
  start();
  at_once = 2;
  EXPECT_THAT(results, IsEmpty());
  answer(1);

  ASSERT_EQ(results.size(), 1U);
  EXPECT_EQ(must(results[0]), 203);
  EXPECT_EQ(held.use_count(), 1);
}

TEST_F(AsyncTest, EndsWithTheFirstFailureOrException) {
  start();
  answer(fail(Errc::conflict, "no"));
  start();
  answer(-1);

  EXPECT_THAT(results,
              ElementsAre(FailsWith(Errc::conflict), FailsSaying(Errc::unavailable, "negative")));
  EXPECT_EQ(asked.size(), 2U);
  EXPECT_EQ(held.use_count(), 1);
}

Async<int> await_a_start_that_throws() {
  SPOKE_AWAIT(number,
              Async<int>([](const Async<int>::Done&) { throw std::runtime_error("no start"); }));
  co_return number;
}

TEST_F(AsyncTest, FailsIfWhatItAwaitsThrowsAsItStarts) {
  std::string problem;
  await_a_start_that_throws().then(
      [&](const Result<int>& ended) { problem = ended.error().message; });
  EXPECT_EQ(problem, "no start");
}

TEST_F(AsyncTest, IsDestroyedWithItsCallersWhenItsCallbackIsDropped) {
  std::ignore = sum(held);
  EXPECT_THAT(asked, IsEmpty());
  start();
  EXPECT_GT(held.use_count(), 1);

  lifetime.renew();
  answer(1);

  EXPECT_THAT(results, IsEmpty());
  EXPECT_EQ(held.use_count(), 1);
}

}  // namespace
}  // namespace spoke
