#include <csignal>

#include "shared/api/hub.hpp"
#include "shared/api/invite_link.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/fetch.hpp"
#include "shared/sql/database.hpp"
#include "shared/testing/team.hpp"

namespace spoke::testing {
namespace {

using ::testing::StartsWith;

// For a hub that is expected not to start.
std::string refusal(const std::string& data, const Words& flags = {},
                    const std::string& listen = "127.0.0.1:0") {
  Words command{built("spoke-hub"), "serve", "--data",        data,
                "--listen",         listen,  "--http-listen", "127.0.0.1:0"};
  command.insert(command.end(), flags.begin(), flags.end());
  const Finished finished = run(command);
  EXPECT_THAT(finished.code, ::testing::AnyOf(1, 2));
  return finished.err;
}

TEST(Serve, RefusesADirectoryOrPortThatAnotherHubHas) {
  const TestHub hub;
  const Scratch other;
  EXPECT_THAT(refusal(hub.data()), HasSubstr("another hub"));
  EXPECT_THAT(refusal(other / "data", {}, "127.0.0.1:" + std::to_string(hub.tls_port())),
              HasSubstr("--listen"));
  EXPECT_THAT(refusal(other / "data", {}, "7443"), HasSubstr("--listen"));
  EXPECT_TRUE(hub.join("ada").attempt("hub.status"));
}

TEST(Serve, RefusesANewerSchemaOrADamagedFileAndLeavesIt) {
  const Scratch newer;
  sql::Database(newer / "hub.db").run("PRAGMA user_version = 999");
  const std::string before = newer.read("hub.db");
  EXPECT_THAT(refusal(newer.path()), HasSubstr("newer Spoke"));
  EXPECT_TRUE(newer.read("hub.db") == before);

  const Scratch damaged;
  damaged.write("hub.db", "this is no database at all");
  EXPECT_THAT(refusal(damaged.path()), HasSubstr("hub.db"));
  EXPECT_EQ(damaged.read("hub.db"), "this is no database at all");
}

TEST(Serve, KeepsSecretsOutOfItsLogAndItsFiles) {
  TestHub hub;
  EXPECT_THAT(hub.process().err(), HasSubstr("spoke-hub invite --role admin"));
  const std::string invite = must(parse_invite(hub.invite())).secret;
  const std::string token = hub.join("ada").token;
  std::string everything = hub.process().out() + hub.process().err();
  for (const auto& file : std::filesystem::directory_iterator(hub.data())) {
    using std::filesystem::perms;
    EXPECT_EQ(file.status().permissions() & (perms::group_all | perms::others_all), perms::none);
    if (file.is_regular_file()) everything += must(read_file(file));
  }
  EXPECT_EQ(everything.find(invite), std::string::npos);
  EXPECT_EQ(everything.find(token), std::string::npos);
}

TEST(Serve, UsesASuppliedCertificateAndKeepsItsOwnIdentity) {
  const Scratch files;
  const std::string key = new_private_key();
  const std::string certificate = files.write("cert", self_signed_certificate(key, "IP:127.0.0.1"));
  const TestHub hub({"--tls-cert", certificate, "--tls-key", files.write("key", key)});
  const InviteLink link = must(parse_invite(hub.invite()));
  ASSERT_EQ(link.tls_fingerprint, fingerprint_of(public_key_of(key)));
  EXPECT_TRUE(must(net::fetch({.url = link.base + "/healthz",
                               .pins = {link.tls_fingerprint.value()},
                               .timeout = kPatience}))
                  .pinned);

  const Json identity = Api{hub.url()}.call("hub.identify", {{"nonce", "n"}});
  EXPECT_EQ(fingerprint_of(identity["key"]), link.fingerprint);
  EXPECT_TRUE(is_signed_by(identity["key"], identify_statement("n", identity["addresses"]),
                           identity["signature"]));

  EXPECT_THAT(refusal(files / "data", {"--tls-cert", certificate}), HasSubstr("tls-key"));
  EXPECT_THAT(refusal(files / "data", {"--tls-cert", certificate, "--tls-key",
                                       files.write("wrong", new_private_key())}),
              HasSubstr("key"));
}

TEST(Serve, ReloadsItsCertificateOnSighupAndKeepsTheOldForABadOne) {
  const Scratch files;
  const auto renew = [&] {
    const std::string key = new_private_key();
    files.write("cert", self_signed_certificate(key, "IP:127.0.0.1"));
    files.write("key", key);
    return fingerprint_of(public_key_of(key));
  };
  const std::string first = renew();
  TestHub hub({"--tls-cert", files / "cert", "--tls-key", files / "key"});
  const auto expect_in_use = [&](const std::string& pin) {
    EXPECT_TRUE(
        net::fetch({.url = hub.tls_url() + "/healthz", .pins = {pin}, .timeout = kPatience}));
    EXPECT_EQ(must(parse_invite(hub.invite())).tls_fingerprint, pin);
  };
  const auto reload = [&](const std::string& outcome) {
    hub.process().signal(SIGHUP);
    hub.process().await_output(outcome);
  };

  files.write("key", new_private_key());
  reload("keeping the old certificate: the TLS key does not belong");
  files.write("cert", "half a file");
  reload("keeping the old certificate: the TLS certificate is not");
  std::filesystem::remove(files / "cert");
  reload("keeping the old certificate: cannot");
  expect_in_use(first);

  WsClient connected(hub.join("ada"));
  const std::string second = renew();
  reload("reloaded the certificate");
  expect_in_use(second);
  EXPECT_TRUE(connected.attempt("hub.status"));
}

TEST(Serve, GoesOnAfterSighupWithNothingToReload) {
  TestHub hub;
  hub.process().signal(SIGHUP);
  hub.process().await_output("no tls-cert");
  EXPECT_TRUE(hub.join("ada").attempt("hub.status"));
}

TEST(Invite, IsOneLineThatWorksThoughTheHubWasStopped) {
  TestHub hub;
  hub.stop();
  const Finished made = run({built("spoke-hub"), "invite", hub.store()[0], hub.store()[1],
                             "--workspace", "Side", "--role", "viewer"});
  EXPECT_THAT(made.out, StartsWith(hub.tls_url() + "/join#"));
  EXPECT_EQ(made.out.find('\n'), made.out.size() - 1);
  hub.start();
  const Json joined = Api{hub.url()}.call("invites.accept", {{"invite", made.out}, {"name", "vi"}});
  EXPECT_EQ(joined["workspace"], "side");
  EXPECT_EQ(joined["member"]["role"], "viewer");

  const Finished unknown =
      run({built("spoke-hub"), "invite", hub.store()[0], hub.store()[1], "--member", "vi"});
  EXPECT_EQ(unknown.code, 1);
  EXPECT_EQ(unknown.out, "");
}

TEST(Invite, SaysSoIfAMistypedDirectoryHasMadeANewHub) {
  const Scratch files;
  const Words invite{built("spoke-hub"), "invite", "--data", files / "typo"};
  EXPECT_THAT(run(invite).err, HasSubstr("no hub in " + files / "typo"));
  EXPECT_EQ(run(invite).err, "");
}

TEST(Invite, BeginsWithTheShareUrlOrElseThePublicOne) {
  const TestHub hub({"--public-url", "https://hub.example.test/"});
  const Api ada = hub.join("ada", "admin");
  EXPECT_THAT(hub.invite(), StartsWith("https://hub.example.test/join#"));
  const Json status =
      ada.call("hub.share", {{"holder", "h"}, {"url", "https://share.example.test"}});
  EXPECT_EQ(status["url"], "https://share.example.test");
  ada.call("hub.share", {{"holder", "h"}});
  EXPECT_THAT(hub.invite(), StartsWith("https://hub.example.test/join#"));
}

TEST(Config, RefusesWhatServeWould) {
  const auto complaint = [](const char* flag, const char* value) {
    return run({built("spoke-hub"), "config", flag, value}).err;
  };
  EXPECT_THAT(complaint("--public-url", "hub.example.test"), HasSubstr("an https URL"));
  EXPECT_THAT(complaint("--public-url", "https://example.test/spoke/"), HasSubstr("no path"));
  EXPECT_THAT(complaint("--listen", "::1:7443"), HasSubstr("--listen: `::1:7443` is not"));
  EXPECT_THAT(complaint("--log-format", "xml"), HasSubstr("text or json"));
  EXPECT_THAT(complaint("--event-retention", "30"), HasSubstr("with its unit"));
}

TEST(Config, NamesTheLineOrVariableOfABadValue) {
  const Scratch files;
  for (const std::string key : {"listen", "http-listen", "public-url", "database", "log-format"}) {
    const std::string file = files.write("hub.yaml", "rate-limit: 1\n" + key + ": 7443\n");
    EXPECT_THAT(run({built("spoke-hub"), "config", "--config", file}).err,
                HasSubstr("hub.yaml, line 2: "))
        << key;
  }
  EXPECT_THAT(run({built("spoke-hub"), "config"}, {{"SPOKE_LISTEN", "7443"}}).err,
              HasSubstr("SPOKE_LISTEN: `7443` is not an address"));
}

TEST(OfflineInvite, MakesNoHubInOrderToLookForAMember) {
  const Scratch files;
  EXPECT_THAT(run({built("spoke-hub"), "invite", "--data", files / "typo", "--member", "ben"}).err,
              HasSubstr("there is no hub's data"));
  EXPECT_FALSE(std::filesystem::exists(files / "typo"));
}

TEST(Config, PrintsFlagsOverVariablesOverTheFileInAFormThatItReads) {
  const Scratch files;
  const std::string file =
      files.write("hub.yaml", "rate-limit: 1\nchain-runs: 1\nchain-depth: 1\n");
  const std::string shown =
      output_of(run({built("spoke-hub"), "config", "--config", file, "--rate-limit", "3"},
                    {{"SPOKE_RATE_LIMIT", "2"}, {"SPOKE_CHAIN_RUNS", "2"}}));
  for (const char* line : {"rate-limit: 3 ", "chain-runs: 2 ", "chain-depth: 1 ",
                           "max-text-bytes: 262144 ", "approval-timeout: 1h "}) {
    EXPECT_THAT(shown, HasSubstr(line));
  }
  EXPECT_EQ(output_of(run({built("spoke-hub"), "config", "--config", files.write("again", shown)})),
            shown);
}

}  // namespace
}  // namespace spoke::testing
