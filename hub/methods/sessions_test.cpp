#include <fmt/core.h>

#include "shared/api/frames.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

struct SignIns : ::testing::Test, Team {
  static Json link_of(const Api& who) {
    return who.call("invites.create", {{"self", true}})["url"];
  }

  Result<Json> redeem(const Json& link, Json params = Json::object()) const {
    params["invite"] = link;
    return Api{hub.url()}.attempt("invites.accept", params);
  }

  Api made_from(const Api& who, const Json& params = Json::object()) const {
    return {hub.url(), must(redeem(link_of(who), params))["token"]};
  }

  static bool works(const Api& who) { return who.attempt("hub.status").has_value(); }
};

TEST_F(SignIns, AndLinksEndWithTheNodeThatTheyCameFrom) {
  const Json laptop = ben.call("nodes.list")["nodes"][1]["id"];
  const Api browser = made_from(ben);
  const Api phone = made_from(browser);
  const Json link = link_of(phone);
  const Api desktop = made_from(browser, {{"node", "desktop"}});
  const Api on_desktop = made_from(desktop);
  const Api elsewhere = hub.sign_in("ben");
  WsClient tab(phone);
  tab.call("events.subscribe");

  ada.call("nodes.revoke", {{"nodeId", laptop}});

  EXPECT_EQ(tab.await_close().code, kCloseRevoked);
  for (const Api& each : {ben, browser, phone}) EXPECT_FALSE(works(each));
  EXPECT_THAT(redeem(link, {{"node", "laptop"}}), FailsWith(Errc::unauthorized));
  for (const Api& each : {desktop, on_desktop, elsewhere, cy}) EXPECT_TRUE(works(each));
}

TEST_F(SignIns, AreSparedIfTheyRevokeThatNodeOrAreOfSomeoneItInvited) {
  const Api phone = made_from(ada);
  const Api dee{hub.url(),
                must(redeem(ada.call("invites.create")["url"], {{"name", "dee"}}))["token"]};

  phone.call("nodes.revoke", {{"nodeId", listed(phone, "sessions", "nodeId").at(0)}});

  EXPECT_FALSE(works(ada));
  EXPECT_TRUE(works(phone));
  EXPECT_TRUE(works(dee));
}

TEST_F(SignIns, AreListedAndEndedByTheirOwnerAlone) {
  const Api lost = made_from(ben, {{"label", "Firefox on Linux"}});
  const Api kept = made_from(ben);
  const Json link = link_of(lost);
  const Json sessions = kept.call("sessions.list")["sessions"];
  EXPECT_THAT(column(sessions, "current"), ElementsAre(false, true));
  EXPECT_EQ(sessions[0]["label"], "Firefox on Linux");
  EXPECT_EQ(sessions[0]["node"], "laptop");
  EXPECT_THAT(listed(ada, "sessions", "id"), IsEmpty());
  const Json one{{"sessionId", sessions[0]["id"]}};
  EXPECT_THAT(ada.attempt("sessions.revoke", one), FailsWith(Errc::not_found));
  EXPECT_THAT(ben.attempt("sessions.revoke"), FailsWith(Errc::invalid_request));

  ben.call("sessions.revoke", one);

  EXPECT_FALSE(works(lost));
  EXPECT_THAT(redeem(link), FailsWith(Errc::unauthorized));
  EXPECT_TRUE(works(kept));
}

TEST_F(SignIns, AllEndWithTheirLinksButForTheCallers) {
  const Api caller = made_from(ben);
  const Api other = made_from(ben);
  const Api of_cy = made_from(cy);
  const Json link = link_of(ben);

  EXPECT_EQ(caller.call("sessions.revoke", {{"all", true}})["sessions"].size(), 1U);

  EXPECT_FALSE(works(other));
  EXPECT_THAT(redeem(link), FailsWith(Errc::unauthorized));
  for (const Api& each : {caller, ben, of_cy}) EXPECT_TRUE(works(each));
}

// It sends every cookie to every port, as a browser does on one host name.
struct Browser {
  Result<Json> attempt(const TestHub& hub, const std::string& method, const Json& params) {
    std::string all;
    for (const auto& [name, value] : cookies) {
      all += fmt::format("{}{}={}", all.empty() ? "" : "; ", name, value);
    }
    auto response = must(net::fetch(
        {hub.url() + "/api/" + method, {{"cookie", all}}, dump_json(params), {}, kPatience}));
    const std::string set = response.headers["set-cookie"];
    const auto equals = set.find('=');
    if (!set.empty())
      cookies[set.substr(0, equals)] = set.substr(equals + 1, set.find(';') - equals - 1);
    return http_result(response.status, response.body);
  }

  Json name_at(const TestHub& hub) {
    return must(attempt(hub, "hub.status", Json::object()))["caller"]["name"];
  }

  std::map<std::string, std::string> cookies;
};

TEST_F(SignIns, AtTwoHubsOnOneHostNameAreKeptApart) {
  const TestHub other;
  Browser browser;
  must(browser.attempt(hub, "invites.accept", {{"invite", link_of(ada)}}));
  must(browser.attempt(other, "invites.accept", {{"invite", other.invite()}, {"name", "zed"}}));

  EXPECT_EQ(browser.name_at(hub), "ada");
  EXPECT_EQ(browser.name_at(other), "zed");
}

TEST_F(SignIns, AreNotHiddenByAnotherHubsOldCookie) {
  Browser browser{{{"spoke-main", "spk_of_another_hub"}}};
  must(browser.attempt(hub, "invites.accept",
                       {{"invite", hub.invite({"--workspace", "acme"})}, {"name", "zed"}}));

  EXPECT_EQ(browser.name_at(hub), "zed");
}

TEST_F(SignIns, GiveWayToSomeoneElsesLinkOnlyWhenToldTo) {
  Browser browser{{{"spoke-main", made_from(ada).token}}};  // As 1.0.0 named it.
  Json newcomer{{"invite", ada.call("invites.create")["url"]}, {"name", "dee"}};
  for (const Json& params : {newcomer, Json{{"invite", link_of(ben)}}}) {
    EXPECT_THAT(browser.attempt(hub, "invites.accept", params),
                FailsSaying(Errc::conflict, "as ada"));
  }
  EXPECT_EQ(browser.name_at(hub), "ada");
  must(browser.attempt(hub, "invites.accept", {{"invite", link_of(ada)}}));
  EXPECT_EQ(listed(ada, "sessions", "id").size(), 1U);

  newcomer["replace"] = true;
  must(browser.attempt(hub, "invites.accept", newcomer));

  EXPECT_EQ(browser.name_at(hub), "dee");
  EXPECT_THAT(listed(ada, "sessions", "id"), IsEmpty());
}

}  // namespace
}  // namespace spoke::testing
