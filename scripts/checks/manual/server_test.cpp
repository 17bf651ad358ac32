#include <fmt/core.h>

#include "scripts/checks/manual/source.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/key.hpp"
#include "shared/testing/test_node.hpp"

// The examples and the installed files, as the programs that they are written for read them.
namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

struct ProxyExample : ::testing::TestWithParam<std::string> {
  ProxyExample() : proxy(GetParam() == "nginx" ? nginx() : caddy()) {
    await("the proxy answers", [&] {
      if (!proxy.running()) throw std::runtime_error("the proxy ended: " + proxy.err());
      return run(curl("/healthz"), trusting).code == 0;
    });
  }

  std::string origin() const { return fmt::format("127.0.0.1:{}", hub.port()); }

  Words nginx() const {
    files.write("site.conf",
                adapted("deploy/nginx.conf",
                        {{"listen 443", "listen " + port.address()},
                         {"127.0.0.1:7480", origin()},
                         {"/etc/letsencrypt/live/hub.example.com/fullchain.pem", certificate},
                         {"/etc/letsencrypt/live/hub.example.com/privkey.pem", key_file}}));
    return {"nginx", "-p", files.path(), "-e", "stderr", "-c", files.write("nginx.conf", R"(
daemon off; master_process off; pid nginx.pid; events {}
http {
  access_log off; client_body_temp_path a; proxy_temp_path b; fastcgi_temp_path c;
  scgi_temp_path d; uwsgi_temp_path e; include site.conf;
})")};
  }

  Words caddy() const {
    const std::string site = adapted(
        "deploy/Caddyfile", {{"hub.example.com {", fmt::format("{} {{\nbind 127.0.0.1\ntls {} {}",
                                                               url, certificate, key_file)},
                             {"127.0.0.1:7480", origin()}});
    const std::string offline = "{\nadmin off\nauto_https off\nservers {\nprotocols h1 h2\n}\n}\n";
    return {"caddy", "run", "--config", files.write("Caddyfile", offline + site)};
  }

  Words curl(const std::string& path, const Words& flags = {}) const {
    Words command{"curl", "--fail", "-sSN", url + path};
    command.insert(command.end(), flags.begin(), flags.end());
    return command;
  }

  Scratch files;
  ReservedPort port;
  std::string url = "https://" + port.address();
  std::string key = new_private_key();
  std::string key_file = files.write("key.pem", key);
  std::string certificate = files.write("cert.pem", self_signed_certificate(key, "IP:127.0.0.1"));
  Environment trusting{{"SSL_CERT_FILE", certificate}};
  TestHub hub{{"--public-url", url}};
  Child proxy;
};

TEST_P(ProxyExample, CarriesANodesWebSocketAndALiveSseStream) {
  const Api ada = hub.join("ada");
  const TestNode ben(hub, "ben", trusting);
  ASSERT_EQ(ben.json({"status"})["workspaces"][0]["url"], url);
  ben.add_agent("slow", "echo first; until [ -e go ]; do sleep 0.05; done; echo second");
  const std::string id = ada.ask("general", "@slow go");

  Child stream(curl(fmt::format("/api/runs/{}/events", id), {"--oauth2-bearer", ada.token}),
               trusting);
  stream.await_output(R"("delta":"first)");
  EXPECT_EQ(ada.run(id)["status"], "running");
  ben.work().write("go", "");

  EXPECT_THAT(output_of(stream.wait()), HasSubstr("event: run.completed"));
}

TEST_P(ProxyExample, SignsABrowserInAndTakesALargeFile) {
  const std::string accept = dump_json({{"invite", hub.invite()}, {"name", "ada"}});
  EXPECT_THAT(output_of(run(curl("/api/invites.accept",
                                 {"--include", "-H", "origin: " + url, "--json", accept}),
                            trusting)),
              HasSubstr("; Secure"));

  const TestNode ben(hub, "ben", trusting);
  ben.json({"send", "general", "big", "--attach", files.write("big", std::string(3'000'000, 'x'))});
  EXPECT_THAT(hub.sign_in("ada").texts("general"), ElementsAre("big"));
}

INSTANTIATE_TEST_SUITE_P(Of, ProxyExample, ::testing::Values("nginx", "caddy"),
                         [](const auto& each) { return each.param; });

TEST(HubUnit, IsValidAndHardened) {
  const Scratch files;
  const std::string unit = files.write(
      "spoke-hub.service", adapted("deploy/spoke-hub.service",
                                   {{"=spoke-hub ", fmt::format("=\"{}\" ", built("spoke-hub"))}}));

  const Finished verified = run({"systemd-analyze", "verify", unit});
  EXPECT_EQ(verified.code, 0);
  EXPECT_THAT(verified.err, Not(HasSubstr("spoke-hub")));  // An unknown key is only a warning.
  const Finished rated =
      run({"systemd-analyze", "security", "--offline=true", "--threshold=20", unit});
  EXPECT_EQ(rated.code, 0) << rated.out;
}

// libpq refuses TLS unless it can look into the home.
TEST(HubUnit, HasItsStateDirectoryAsItsHome) {
  EXPECT_THAT(split(adapted("deploy/spoke-hub.service", {}), "\n"),
              ::testing::IsSupersetOf({"StateDirectory=spoke", "Environment=HOME=/var/lib/spoke"}));
}

TEST(Programs, PrintTheirVersion) {
  for (const char* program : {"spoke", "spoke-hub"}) {
    EXPECT_EQ(output_of(run({built(program), "--version"})),
              fmt::format("{} {}", program, spoke_version()));
  }
}

// What fish offers for the line, without its descriptions.
Words offered(const std::string& line) {
  const std::string program = line.substr(0, line.find(' '));
  const Scratch files;
  files.write("notes.txt", "");
  const char* const script = "$argv[1] completion fish | source; cd $argv[2]; complete -C $argv[3]";
  Words words = split(
      output_of(run({"fish", "--no-config", "-c", script, "--", program, files.path(), line})),
      "\n");
  for (std::string& word : words) word.resize(std::min(word.size(), word.find('\t')));
  return words;
}

TEST(Completion, OffersCommandsThenFlagsThenFiles) {
  EXPECT_THAT(offered("spoke sha"), ElementsAre("share"));
  EXPECT_THAT(offered("spoke service "), ElementsAre("install", "uninstall"));
  EXPECT_THAT(offered("spoke --workspace share service u"), ElementsAre("uninstall"));
  EXPECT_THAT(offered("spoke share --st"), ElementsAre("--status", "--stop"));
  EXPECT_THAT(offered("spoke share --js"), ElementsAre("--json"));
  EXPECT_THAT(offered("spoke share --token-file "), ElementsAre("notes.txt"));
  EXPECT_THAT(offered("spoke agent add a -- cat n"), ElementsAre("notes.txt"));
  EXPECT_THAT(offered("spoke-hub serve --tls-"), ElementsAre("--tls-cert", "--tls-key"));
}

TEST(Completion, FinishesWhatIsTypedAtBashAndZsh) {
  const std::map<std::string, std::string> shells{
      {"bash --norc", R"sh(eval "$(spoke-hub completion bash)")sh"},
      {"zsh -f", "autoload compinit; compinit -u -D; source <(spoke-hub completion zsh)"}};
  for (const auto& [shell, setup] : shells) {
    const std::string typed =
        "; cd; touch notes.txt\nspoke-hub conf\t--rate-l\t17 --data no\t\nexit\n";
    const std::string shown =
        run({"script", "--quiet", "--command", shell, "/dev/null"}, {}, setup + typed).out;

    EXPECT_THAT(shown, HasSubstr("rate-limit: 17")) << shell;
    EXPECT_THAT(shown, HasSubstr("data: notes.txt")) << shell;
  }
}

}  // namespace
}  // namespace spoke::testing
