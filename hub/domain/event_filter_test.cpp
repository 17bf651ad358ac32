#include "hub/domain/event_filter.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace spoke::hub {
namespace {

std::string unmet(const std::string& filter) {
  const Json payload = parse_own_json(R"({"action": "opened", "draft": false, "issue": {
      "number": 7, "title": "It broke", "labels": [{"name": "ui"}, {"name": "bug"}]}})");
  return EventFilter::parse(filter).value().unmet_by("issues", payload).value_or("");
}

TEST(EventFilter, LetsThroughWhatMeetsEveryCondition) {
  for (const char* filter :
       {"", "action=opened", "event=issues,issue.number=7", "draft=false", "issue.labels.name=bug",
        " action = closed | opened ,\r\nissue.title=\"It broke\"", "action != closed", "absent!=x",
        "sender!=renovate[bot]"}) {
    EXPECT_EQ(unmet(filter), "") << filter;
  }
}

TEST(EventFilter, NamesTheFirstConditionThatDoesNotHold) {
  EXPECT_EQ(unmet("action=opened, issue.labels.name!=bug, draft=true"), "issue.labels.name!=bug");
  for (const char* filter : {"action=Opened", "absent=x", "issue=x", "action.deeper=opened"}) {
    EXPECT_EQ(unmet(filter), filter);
  }
}

TEST(EventFilter, RefusesWhatWouldNeverMeanWhatItSeemsTo) {
  for (const char* filter : {"action", "=x", "action=", "a==b", "a=b && c=d", "a=b c=d", "a b=c",
                             "labels[0].name!=bug", "labels.0.name=bug", "action=open*"}) {
    EXPECT_FALSE(EventFilter::parse(filter)) << filter;
  }
  EXPECT_EQ(EventFilter::parse("a=" + std::string(1024, 'b')).error().code, Errc::too_large);
}

}  // namespace
}  // namespace spoke::hub
