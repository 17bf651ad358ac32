#include "scripts/checks/releases/interface.hpp"

#include <nlohmann/json.hpp>

#include "scripts/checks/releases/breaks.hpp"
#include "scripts/checks/releases/releases.hpp"

namespace spoke::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;

Json interface_of(const std::string& release) {
  return must(parse_json(kept_of(release, "interface.json")));
}

// Each is meant, and has its upgrade step in docs/changelog.md.
Json with_announced_changes(const std::string& release) {
  Json released = interface_of(release);
  if (release == "1.0.0") {
    released["type Spending"]["properties"]["costUsd"] =
        must(parse_json(R"({"anyOf": [{"type": "number"}, {"type": "null"}]})"));
  }
  return released;
}

TEST(Interface, HasAllThatAnyReleaseHad) {
  const Json now = built_interface();
  ASSERT_THAT(releases(), Contains("1.0.0"));
  for (const std::string& release : releases()) {
    EXPECT_THAT(breaks(with_announced_changes(release), now), IsEmpty()) << "since " << release;
  }
}

// What it would break to apply this JSON Patch operation to the first release.
std::vector<std::string> breaks_by(const char* op, const char* path, const Json& value = nullptr) {
  const Json released = interface_of("1.0.0");
  const Json operation{{"op", op}, {"path", path}, {"value", value}};
  return breaks(released, released.patch(Json::array({operation})));
}

TEST(Breaks, AreRemovals) {
  EXPECT_THAT(breaks_by("remove", "/params runs.get"), Contains("params runs.get is gone"));
  EXPECT_THAT(breaks_by("remove", "/route post ~1api~1artifacts/properties/name"),
              Contains("route post /api/artifacts: name is gone"));
  EXPECT_THAT(breaks_by("remove", "/tool send"), Contains("tool send is gone"));
  EXPECT_THAT(breaks_by("remove", "/command spoke join/properties/--name"),
              Contains("command spoke join: --name is gone"));
  EXPECT_THAT(breaks_by("remove", "/type Author/properties/name"),
              Contains("result messages.list: messages[]: author: name is gone"));
  EXPECT_THAT(breaks_by("remove", "/type Task/properties/title"),
              Contains("result tasks.claim: task: title is gone"));
  EXPECT_THAT(breaks_by("remove", "/type Run/properties/status/enum/0"),
              Contains(R"(result runs.get: run: status has lost the value "queued")"));
}

TEST(Breaks, AreChangedTypes) {
  EXPECT_THAT(breaks_by("replace", "/event assistant.delta/properties/delta/type", "integer"),
              Contains("event assistant.delta: delta has another type"));
  EXPECT_THAT(breaks_by("replace", "/command spoke share/properties/--yes/type", "string"),
              Contains("command spoke share: --yes has another type"));
}

TEST(Breaks, AreTakingMoreOrGivingLess) {
  EXPECT_THAT(breaks_by("add", "/params messages.send/required/-", "threadId"),
              Contains(R"(params messages.send now requires "threadId")"));
  EXPECT_THAT(breaks_by("remove", "/result runs.get/required/0"),
              Contains("result runs.get: run may now be absent"));
}

TEST(Breaks, AreNotAdditions) {
  const Json text{{"type", "string"}};
  EXPECT_THAT(breaks_by("add", "/params runs.new", text), IsEmpty());
  EXPECT_THAT(breaks_by("add", "/params messages.send/properties/mood", text), IsEmpty());
  EXPECT_THAT(breaks_by("add", "/type Run/required/-", "reason"), IsEmpty());
  EXPECT_THAT(breaks_by("remove", "/params messages.send/required/0"), IsEmpty());
}

}  // namespace
}  // namespace spoke::testing
