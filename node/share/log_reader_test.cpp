#include "node/share/log_reader.hpp"

#include <fmt/core.h>

#include <set>

#include "shared/testing/expect.hpp"

namespace spoke::node {
namespace {

constexpr const char* kUrl = "https://four-plain-test-words.trycloudflare.com";

std::string text(std::string_view message, std::string_view level = "INF") {
  return fmt::format("2026-01-02T03:04:05Z {} {}\n", level, message);
}

std::string json(std::string_view message) {
  return fmt::format(R"({{"level":"info","message":"{}","time":"2026-01-02T03:04:05Z"}})",
                     message) +
         "\n";
}

const std::string kAnnouncement = "|  Your quick Tunnel has been created! Visit it at:  |";

std::string row(std::string_view url) {
  return fmt::format("|  {}      |", url);
}

LogSummary read(const std::string& log) {
  LogReader reader;
  reader.feed(log);
  return reader.summary();
}

TEST(LogReader, FindsOneWholeUrlInALogThatArrivesAByteAtATime) {
  for (const auto line : {+[](std::string_view message) { return text(message); }, &json}) {
    const std::string log = line("See https://example.com/terms") + line(kAnnouncement) +
                            line(row(kUrl)) + line(kAnnouncement) +
                            line(row("https://second.trycloudflare.com")) +
                            line("Starting metrics server on 127.0.0.1:4321/metrics") +
                            line("Registered tunnel connection");
    LogReader reader;
    std::set<std::string> urls;
    for (const char byte : log) {
      reader.feed({&byte, 1});
      if (reader.summary().url) urls.insert(*reader.summary().url);
    }
    EXPECT_EQ(urls, std::set<std::string>{kUrl});
    EXPECT_EQ(to_string(reader.summary().metrics.value()), "127.0.0.1:4321");
    EXPECT_TRUE(reader.summary().registered);
  }
}

TEST(LogReader, TakesNoDecoyForTheUrl) {
  for (const std::string& log : {
           std::string("failed to request quick Tunnel: Post \"https://api.trycloudflare.com\"\n"),
           text(kAnnouncement) + text(row("https://api.trycloudflare.com")),
           text(kAnnouncement) + text(row("https://a.trycloudflare.com.example.com")),
           text(kAnnouncement) + text(row("https://example.com/a.trycloudflare.com")),
           text(kAnnouncement) + text(row("http://a.trycloudflare.com")),
           text(kAnnouncement) + text("|") + text(row(kUrl)),
           kAnnouncement + "\n" + row(kUrl) + "\n",
           text(row(kUrl)),
       }) {
    EXPECT_FALSE(read(log).url) << log;
  }
}

TEST(LogReader, TakesOnlyALoopbackMetricsAddress) {
  EXPECT_FALSE(read(text("Starting metrics server on 192.0.2.1:80/metrics")).metrics);
}

TEST(LogReader, ReadsOnAfterHugeAndMalformedLines) {
  const std::string junk = std::string(1'000'000, 'x') + "\n{\"message\":7}\n{\n\n7\n\xff\n" +
                           "{\"a\":" + std::string(50'000, '[') + "\n";
  const LogSummary found = read(junk + text(kAnnouncement) + text(row(kUrl)));

  EXPECT_EQ(found.url, kUrl);
  EXPECT_FALSE(found.trouble);
}

TEST(LogReader, NamesEachFailure) {
  const std::string unreadable = "failed to unmarshal quick Tunnel: invalid character\n";
  const std::string refusal =
      text("Register tunnel error from server side error=\"Unauthorized: no\"", "ERR");
  const std::vector<std::pair<std::string, Trouble>> cases{
      {text("Error unmarshaling QuickTunnel response: status_code=\"429 Too\"", "ERR") + unreadable,
       Trouble::rate_limited},
      {text("Error unmarshaling QuickTunnel response: <html>", "ERR") +
           "</html>\n error=\"x\" status_code=\"429 Too Many Requests\"\n" + unreadable,
       Trouble::rate_limited},
      {"quick tunnel provisioning failed with status 429\n", Trouble::rate_limited},
      {"quick tunnel provisioning failed with status 500\n", Trouble::service_error},
      {"quick tunnel provisioning failed: no\n", Trouble::service_declined},
      {unreadable, Trouble::service_error},
      {"failed to parse quick Tunnel ID: invalid UUID length: 0\n", Trouble::service_declined},
      {"failed to request quick Tunnel: Post \"x\": EOF\n", Trouble::service_unreachable},
      {"Error opening metrics server listener: in use\n", Trouble::metrics_port_taken},
      {"Error loading cert pool: no such file\n", Trouble::bad_certificates},
      {"error parsing YAML in config file at /a.yml: line 1\n", Trouble::bad_config},
      {"open /a/cloudflared.yml: permission denied\n", Trouble::bad_config},
      {"Incorrect Usage. flag provided but not defined: -x\n", Trouble::unknown_flag},
      {"Provided Tunnel token is not valid.\nSee help.\n", Trouble::token_malformed},
      {"\"cloudflared tunnel run\" requires the ID\n", Trouble::token_malformed},
      {refusal, Trouble::token_refused},
      {text(kAnnouncement) + text(row(kUrl)) + refusal, Trouble::tunnel_forgotten},
      {text("Serve tunnel error error=\"control stream encountered a failure\"", "ERR"),
       Trouble::registration_dropped},
      {text("Unable to establish connection with Cloudflare edge", "ERR"),
       Trouble::edge_unreachable},
  };
  for (const auto& [log, trouble] : cases) EXPECT_EQ(read(log).trouble, trouble) << log;
}

TEST(LogReader, IgnoresWarningsAndWhatAVisitorGetsQuoted) {
  EXPECT_FALSE(read(text("ICMP proxy feature is disabled error=\"denied\"", "WRN") +
                    text("Request failed dest=\"/?Incorrect Usage status_code=\"429\"", "ERR"))
                   .trouble);
}

TEST(LogReader, ForgetsTroubleOnRegistration) {
  EXPECT_FALSE(read(text("Unable to establish connection with Cloudflare edge", "ERR") +
                    text("Registered tunnel connection connIndex=0"))
                   .trouble);
}

TEST(Explain, GivesEachTroubleItsOwnMessageAndNextStep) {
  std::set<std::string> seen;
  for (int each = 0; each <= static_cast<int>(Trouble::exited); ++each) {
    const Error error = explain(static_cast<Trouble>(each));
    EXPECT_TRUE(seen.insert(error.message).second) << error;
    EXPECT_TRUE(seen.insert(error.hint.value()).second) << error;
  }
}

}  // namespace
}  // namespace spoke::node
