#include <fmt/core.h>

#include "shared/base/text.hpp"
#include "shared/crypto/key.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/faulty_proxy.hpp"
#include "shared/testing/test_node.hpp"

namespace spoke::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string on_path(const std::string& program) {
  return output_of(run({"sh", "-c", "command -v " + program}, current_environment()));
}

// A machine without Spoke. It runs install.sh or, with SPOKE_SCRIPT=install.ps1, that.
struct Newcomer {
  explicit Newcomer(Environment more = {}) : machine(variables(std::move(more))) {
    fs::create_directory(user / "bin");
    fs::create_symlink(on_path("curl"), user / "bin/curl.exe");
  }

  static bool on_windows() { return environment_variable("SPOKE_SCRIPT") == "install.ps1"; }
  static std::string script() { return on_windows() ? "/install.ps1" : "/install.sh"; }

  Environment variables(Environment more) const {
    more.insert({{"HOME", user.path()},
                 {"LOCALAPPDATA", user / ".local"},
                 {"PATH", user / "bin:/usr/bin:/bin"},
                 {"POWERSHELL_TELEMETRY_OPTOUT", "1"}});
    return more;
  }

  Finished type(const std::string& text) const {
    if (!on_windows()) return run({"sh"}, machine.environment(), text);
    const std::string file = user.write("typed.ps1", text);
    return run({on_path("pwsh"), "-NoProfile", "-File", file}, machine.environment());
  }

  Path program() const {
    return user / (on_windows() ? ".local/Programs/spoke/spoke.exe" : ".local/bin/spoke");
  }

  bool has_nothing() const {
    const Path place = user / (on_windows() ? ".local/Programs" : ".local/bin");
    return !fs::exists(place) || fs::is_empty(place);
  }

  void pose_as(const std::string& system, const std::string& processor) const {
    const auto uname =
        fmt::format("#!/bin/sh\n[ $1 = -s ] && echo {} || echo {}", system, processor);
    fs::permissions(user.write("bin/uname", uname), fs::perms::owner_all);
  }

  Scratch user;
  TestNode machine;
};

std::string line_in(const Json& invitation) {
  return invitation[Newcomer::on_windows() ? "installOnWindows" : "install"];
}

// The hub's programs are short scripts that run the real one.
struct EitherScript : ::testing::Test {
  EitherScript() {
    programs.write("spoke", wrapper);
    fs::permissions(programs.write("spoke.exe", wrapper), fs::perms::owner_all);
    output_of(run({"env", "-C", programs.path(), on_path("cmake"), "-E", "tar", "cf",
                   "spoke-windows-x86_64.zip", "--format=zip", "spoke.exe"}));
  }

  static std::string file() {
    return Newcomer::on_windows() ? "spoke-windows-x86_64.zip" : "spoke";
  }

  net::Fetched get(const std::string& path, const net::Headers& headers = {}) const {
    return must(net::fetch({.url = hub.url() + path, .headers = headers}));
  }

  std::string script() const { return get(Newcomer::script()).body; }

  // A proxy that ends TLS with a key of its own, at the hub's public URL.
  std::unique_ptr<Child> start_proxy() const {
    const std::string key = new_private_key();
    programs.write("proxy.pem", self_signed_certificate(key, "DNS:localhost") + key);
    return listen_in_front(
        fmt::format("OPENSSL-LISTEN:{},verify=0,cert={}", front.number(), programs / "proxy.pem"),
        fmt::format("OPENSSL:127.0.0.1:{},verify=0", hub.tls_port()));
  }

  static std::unique_ptr<Child> listen_in_front(const std::string& from, const std::string& to) {
    auto socat = std::make_unique<Child>(
        Words{"socat", "-d", "-d", from + ",bind=127.0.0.1,reuseaddr,fork", to});
    socat->await_output("listening on");
    return socat;
  }

  std::string invite() const {
    const TestNode ada;
    ada.join(link_for_admin(), "ada");
    return line_in(ada.json({"invite"}));
  }

  // At the plain listener, whatever stands at the public URL.
  std::string link_for_admin() const {
    const std::string link = hub.invite({"--role", "admin"});
    return hub.url() + link.substr(link.find("/join#"));
  }

  const std::string wrapper = fmt::format("#!/bin/sh\nexec '{}' \"$@\"\n", built("spoke"));
  Scratch programs;
  ReservedPort front;
  const std::string public_host = fmt::format("localhost:{}", front.number());
  TestHub hub{{"--programs", programs.path(), "--public-url", "https://" + public_host}};
  Newcomer ben;
};

TEST_F(EitherScript, InstallsWithoutJoiningAndReplacesAnOlderProgram) {
  ben.user.write(ben.program().lexically_relative(ben.user.path()), "older");

  output_of(ben.type(script()));

  EXPECT_EQ(must(read_file(ben.program())), wrapper);
  EXPECT_FALSE(fs::exists(ben.machine.home()));
}

TEST_F(EitherScript, JoinsAtANameThatHasTheHubsOwnCertificate) {
  const auto forward = listen_in_front(fmt::format("TCP-LISTEN:{}", front.number()),
                                       fmt::format("TCP:127.0.0.1:{}", hub.tls_port()));

  EXPECT_THAT(output_of(ben.type(invite() + " --name ben")), HasSubstr("as ben"));
}

TEST_F(EitherScript, JoinsThroughAProxyThatAnAuthorityVouchesFor) {
  const auto proxy = start_proxy();
  const Newcomer cy({{"SSL_CERT_FILE", programs / "proxy.pem"}});

  EXPECT_THAT(output_of(cy.type(invite() + " --name cy")), HasSubstr("as cy"));
}

TEST_F(EitherScript, TakesNeitherScriptNorProgramFromAServerWithAnotherKey) {
  const auto impostor = start_proxy();
  const std::string honest =
      get(Newcomer::script(), {{"host", public_host}, {"x-forwarded-proto", "https"}}).body;

  EXPECT_THAT(ben.type(invite()).err, AllOf(HasSubstr("certificate"), Not(HasSubstr("download"))));
  EXPECT_THAT(ben.type(honest).err, HasSubstr("download failed"));
  EXPECT_TRUE(ben.has_nothing());
}

TEST_F(EitherScript, InstallsNothingOfAnAlteredOrShortenedProgram) {
  const std::string text = script();
  const std::string whole = programs.read(file());
  for (const std::string& damaged : {"?" + whole.substr(1), whole.substr(0, whole.size() - 1)}) {
    programs.write(file(), damaged);

    const Finished finished = ben.type(text);

    EXPECT_EQ(finished.code, 1);
    EXPECT_THAT(finished.err, HasSubstr("wrong SHA-256"));
    EXPECT_TRUE(ben.has_nothing());
  }
}

TEST_F(EitherScript, InstallsNothingOverAConnectionThatIsCutHalfway) {
  fs::resize_file(programs / file(), 1'000'000);
  const auto network =
      listen_in_front(fmt::format("TCP-LISTEN:{}", front.number()),
                      fmt::format("TCP:127.0.0.1:{},readbytes=500000", hub.port()));
  const std::string text = get(Newcomer::script(), {{"host", front.address()}}).body;

  EXPECT_THAT(ben.type(text).err, AllOf(HasSubstr("download failed"), HasSubstr("18")));
  EXPECT_TRUE(ben.has_nothing());
}

TEST_F(EitherScript, DoesNothingIfItIsItselfCutShort) {
  const std::string text = script();
  const std::size_t step = Newcomer::on_windows() ? 1000 : 50;
  const std::size_t last_brace = text.rfind('}');
  for (std::size_t lost = 0; lost < last_brace; lost += step) {
    ben.type(text.substr(0, last_brace - lost));

    ASSERT_TRUE(ben.has_nothing()) << lost;
  }
}

TEST_F(EitherScript, SaysHowToBuildIfTheHubHasNoProgram) {
  fs::remove(programs / file());

  const Finished finished = ben.type(script());

  EXPECT_EQ(finished.code, 1);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("has no spoke for"), HasSubstr("docs/platforms.md")));
}

using Installer = EitherScript;

TEST_F(Installer, ChoosesTheProgramOfThePlatform) {
  output_of(run({"gzip", programs.write("spoke-macos-arm64", "#!/bin/sh\necho for a Mac")}));

  ben.pose_as("FreeBSD", "amd64");
  EXPECT_THAT(ben.type(script()).err,
              AllOf(HasSubstr("no spoke for freebsd-x86_64"), HasSubstr("scripts/install.sh")));
  ben.pose_as("Darwin", "arm64");
  output_of(ben.type(script()));
  EXPECT_EQ(output_of(run({ben.program()})), "for a Mac");
}

TEST_F(Installer, PrefersAPackedProgramToTheOneBesideTheHub) {
  for (const char* name : {"spoke-linux-x86_64", "spoke-linux-arm64"}) {
    output_of(run({"gzip", programs.write(name, "#!/bin/sh\necho packed")}));
  }

  output_of(ben.type(script()));

  EXPECT_EQ(output_of(run({ben.program()})), "packed");
}

TEST_F(Installer, TheLineWorksInFishAndZsh) {
  const auto forward = listen_in_front(fmt::format("TCP-LISTEN:{}", front.number()),
                                       fmt::format("TCP:127.0.0.1:{}", hub.tls_port()));
  const TestNode ada;
  ada.join(link_for_admin(), "ada");
  for (const std::string& shell : Words{"fish", "zsh"}) {
    const Newcomer user;
    const std::string line = line_in(ada.json({"invite"})) + " --name " + shell;

    EXPECT_THAT(output_of(run({shell, "-c", line}, user.machine.environment())),
                HasSubstr("as " + shell));
  }
}

TEST_F(Installer, KeepsTheOldProgramIfTheNewOneDoesNotRun) {
  output_of(ben.type(script()));
  programs.write("spoke", "#!/bin/sh\nexit 127");

  EXPECT_THAT(ben.type(script()).err, HasSubstr("does not run here"));
  EXPECT_EQ(must(read_file(ben.program())), wrapper);
}

TEST_F(Installer, RefusesAHostThatIsNotANameOrAddress) {
  for (const std::string& host :
       Words{"a';id;'", "$(id)", "`id`", "a\"b", "a b", "a/b", "a@b", "a%27", "a\\", "a:b",
             "a:99999", "‘a’", std::string(300, 'a')}) {
    for (const char* path : {"/install.sh", "/install.ps1"}) {
      const auto answer = get(path, {{"host", host}});

      EXPECT_EQ(answer.status, 400) << host;
      EXPECT_THAT(answer.body, Not(HasSubstr(host)));
    }
  }
}

TEST_F(Installer, NamesPlainHttpOnlyForItsOwnMachineAndIsNeverCached) {
  EXPECT_THAT(get("/install.sh", {{"host", "[::1]:81"}}).body, HasSubstr("='http://[::1]:81'"));
  EXPECT_THAT(get("/install.sh", {{"host", "hub.test"}}).body, HasSubstr("='https://hub.test'"));
  EXPECT_EQ(get("/install.sh").headers.at("cache-control"), "no-store");
}

TEST_F(Installer, ServesNoOtherFile) {
  programs.write("secret", "");

  EXPECT_EQ(get("/install/spoke").body, wrapper);
  for (const char* name : {"secret", ".%2Fspoke", "spoke-linux-arm64.gz"}) {
    EXPECT_EQ(get(std::string("/install/") + name).status, 404) << name;
  }
}

TEST_F(Installer, LimitsTheDownloadsAtOnce) {
  fs::resize_file(programs / "spoke", std::uintmax_t{1} << 30);
  std::vector<std::unique_ptr<Child>> slow(32);
  for (auto& each : slow) {
    each = std::make_unique<Child>(Words{"curl", "-s", "-v", "--limit-rate", "1k", "-o",
                                         "/dev/null", hub.url() + "/install/spoke"});
  }
  for (const auto& each : slow) each->await_output("200 OK");

  EXPECT_EQ(get("/install/spoke-windows-x86_64.zip").status, 429);
  slow.pop_back();
  await("there is room", [&] { return get("/install/spoke-windows-x86_64.zip").status == 200; });
}

TEST(InviteLine, InstallsTheSpokeBesideTheHubWhoseAgentThenAnswers) {
  const TestHub hub;
  const TestNode ada;
  ada.join(hub.invite({"--role", "admin"}), "ada");
  const Finished invited = ada.spoke({"invite"});
  const std::string line = split(invited.err, "\n").at(1);
  const Newcomer ben;

  EXPECT_THAT(line, AllOf(HasSubstr("--pinnedpubkey"), HasSubstr(output_of(invited))));
  output_of(ben.type(line + " --name ben"));
  output_of(run({ben.program(), "agent", "add", "shout", "--cwd", ben.machine.work().path(),
                 "--others", "read", "--", "tr", "a-z", "A-Z"},
                ben.machine.environment()));
  EXPECT_EQ(output_of(ada.spoke({"ask", "shout", "hello"})), "HELLO");
}

TEST(InviteLine, AcceptsTheHubsGivenCertificateAndNoOtherKey) {
  const Scratch files;
  const std::string key = new_private_key();
  const TestHub hub({"--tls-cert",
                     files.write("cert", self_signed_certificate(key, "DNS:hub.test")), "--tls-key",
                     files.write("key", key)});
  const TestHub other;
  const TestNode ada;
  ada.join(hub.invite({"--role", "admin"}), "ada");
  const std::string line = line_in(ada.json({"invite"}));
  const std::string port = fmt::format(":{}/", hub.tls_port());
  std::string astray = line;
  astray.replace(line.find(port), port.size(), fmt::format(":{}/", other.tls_port()));
  const Newcomer ben;

  EXPECT_THAT(ben.type(astray).err, HasSubstr("pinned public key"));
  EXPECT_TRUE(ben.has_nothing());
  EXPECT_THAT(output_of(ben.type(line + " --name ben")), HasSubstr("as ben"));
}

TEST_F(Installer, PairsAnOwnMachineAndSendsTheHubNoPartOfTheLinkToInstall) {
  const TestNode ada;
  ada.join(link_for_admin(), "ada");
  FaultyProxy plain(hub.port());
  const auto forward = listen_in_front(fmt::format("TCP-LISTEN:{}", front.number()),
                                       fmt::format("TCP:127.0.0.1:{}", hub.tls_port()));
  const std::string link = ada.json({"invite", "--self"})["url"];

  const Finished finished =
      ben.type(fmt::format("curl -s http://{}/install.sh | sh -s -- '{}'", plain.address(), link));

  EXPECT_THAT(finished.err, HasSubstr("trusts the device"));
  EXPECT_THAT(plain.recorded(), AllOf(HasSubstr("GET /install/spoke"), Not(HasSubstr("spi_")),
                                      Not(HasSubstr(link.substr(link.rfind('.'))))));
}

}  // namespace
}  // namespace spoke::testing
