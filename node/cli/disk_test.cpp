#include <fmt/core.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include <fstream>

#include "node/state/disk.hpp"
#include "shared/testing/test_node.hpp"
#include "shared/testing/variable.hpp"

namespace spoke::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Whoever is not root needs a user namespace for it, which some systems refuse.
bool enter_own_mounts() {
  const std::string user = fmt::format("0 {} 1", ::getuid());
  const std::string group = fmt::format("0 {} 1", ::getgid());
  if (::unshare(CLONE_NEWNS) != 0) {
    if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
    std::ofstream("/proc/self/setgroups") << "deny";
    std::ofstream("/proc/self/uid_map") << user;
    std::ofstream("/proc/self/gid_map") << group;
  }
  return ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
}

// A small file system that only this test and its programs see.
struct Disk : ::testing::Test {
  void SetUp() override {
    if (!enter_own_mounts()) GTEST_SKIP() << "this system gives a test no mounts of its own";
    ASSERT_EQ(::mount("none", disk.path().c_str(), "tmpfs", 0, "size=16m"), 0);
  }

  void TearDown() override { ::umount2(disk.path().c_str(), MNT_DETACH); }

  void fill() const { std::ofstream(disk / "filler") << std::string(16 * kMiB, 'x'); }
  void make_room() const { std::filesystem::remove(disk / "filler"); }

  void remount(unsigned long flags) const {
    ASSERT_EQ(::mount(nullptr, disk.path().c_str(), nullptr, MS_REMOUNT | flags, nullptr), 0);
  }

  void put_on_disk(TestHub& hub) const {
    hub.stop();
    hub.move_to({"--data", disk / "hub"});
    hub.start();
  }

  std::unique_ptr<TestNode> node_on_disk(const TestHub& hub) const {
    auto node = [this] {
      const Variable temporary("TMPDIR", disk.path().c_str());
      return std::make_unique<TestNode>();
    }();
    node->join(hub.invite(), "ben");
    return node;
  }

  Finished hub_command(Words words) const {
    words.insert(words.begin(), built("spoke-hub"));
    words.insert(words.end(), {"--data", disk / "hub"});
    return run(words, {{"SPOKE_LISTEN", "127.0.0.1:0"}, {"SPOKE_HTTP_LISTEN", "127.0.0.1:0"}});
  }

  Scratch disk;
};

auto FailsNaming(const std::string& cause) {
  return AllOf(::testing::Field(&Finished::code, 1),
               ::testing::Field(&Finished::err, HasSubstr(cause)));
}

TEST_F(Disk, AFullHubRefusesWritesServesReadsAndTakesTheOutboxOnceThereIsRoom) {
  TestHub hub;
  put_on_disk(hub);
  const Api ada = hub.join("ada");
  const TestNode ben(hub, "ben");
  ada.send("general", "before");
  // It needs more room than the hub can win by emptying its log, which this start makes short.
  const std::string queued(250 * kKiB, '.');
  hub.stop();
  hub.start();
  ben.await_state("online");

  fill();

  EXPECT_THAT(ada.attempt("messages.send", {{"channel", "general"}, {"text", queued}}),
              FailsWith(Errc::unavailable));
  EXPECT_THAT(ben.spoke({"send", "general", "-"}, queued).err, HasSubstr("queued in the outbox"));
  EXPECT_THAT(ada.texts("general"), ElementsAre("before"));
  EXPECT_THAT(hub.process().err(), HasSubstr("disk is full"));
  EXPECT_THAT(hub_command({"backup", "--to", disk / "copy"}),
              FailsNaming(disk / "copy: database or disk is full"));
  EXPECT_FALSE(std::filesystem::exists(disk / "copy/hub.db"));

  make_room();
  await("the outbox has drained", [&] { return ada.texts("general").size() == 2; });
  hub.kill();
  hub.start();
  EXPECT_THAT(ada.texts("general"), ElementsAre("before", queued));
}

TEST_F(Disk, AFullHubLetsANodeBackInAndDoctorNamesTheCause) {
  TestHub hub;
  put_on_disk(hub);
  const Api ada = hub.join("ada");
  TestNode ben(hub, "ben");
  ben.add_agent("echo", "cat");
  ben.stop();
  const std::string run = ada.ask("general", "@echo queued");
  hub.stop();
  fill();

  hub.start();
  ben.start();
  ben.await_state("online");

  EXPECT_THAT(output_of(ben.spoke({"history", "general"})), HasSubstr("@echo queued"));
  EXPECT_EQ(ada.call("messages.search", {{"query", "queued"}})["messages"].size(), 1U);
  EXPECT_THAT(ben.spoke({"doctor"}).out, HasSubstr("the hub's disk is full"));
  output_of(ben.spoke({"open", "--print"}));
  EXPECT_THAT(hub.process().err(), ::testing::Not(HasSubstr("disconnected")));

  make_room();
  EXPECT_EQ(ada.await_end(run)["status"], "completed");
  await("the hub is well again", [&] { return !ada.call("hub.status").contains("problem"); });
}

// Each is larger than the room that the hub keeps in reserve.
TEST_F(Disk, AnAdminMakesRoomOnAFullHubByDeletingAChannelOrAFile) {
  ASSERT_EQ(::mount(nullptr, disk.path().c_str(), nullptr, MS_REMOUNT, "size=40m"), 0);
  TestHub hub;
  put_on_disk(hub);
  const Api ada = hub.join("ada", "admin");
  const Scratch files;
  const std::string uploaded =
      output_of(run({"curl", "-sS", "-H", "authorization: Bearer " + ada.token, "--data-binary",
                     "@" + files.write("large", std::string(10 * kMiB, 'x')),
                     hub.url() + "/api/artifacts?name=large"}));
  const Json with_file =
      ada.call("messages.send",
               {{"channel", "general"},
                {"text", "a file"},
                {"artifactIds", {must(parse_json(uploaded))["artifact"]["id"]}}})["message"];
  ada.call("channels.create", {{"name", "logs"}});
  const Json large{{"channel", "logs"}, {"text", std::string(250 * kKiB, '.')}};
  const auto send_until_full = [&] {
    Result<Json> sent;
    for (int most = 200; sent && most > 0; --most) sent = ada.attempt("messages.send", large);
    EXPECT_THAT(sent, FailsSaying(Errc::unavailable, "disk is full"));
  };

  fill();
  send_until_full();
  ada.call("messages.delete", {{"messageId", with_file["id"]}});
  await("the file's room is used", [&] { return ada.attempt("messages.send", large).has_value(); });

  send_until_full();
  ada.call("channels.delete", {{"channel", "logs"}});
  ada.send("general", std::string(250 * kKiB, '.'));
  EXPECT_EQ(ada.texts("general").size(), 1U);
}

TEST_F(Disk, AHubKeepsRoomToDeleteFromAProgramThatKeepsFillingTheDisk) {
  TestHub hub({"--rate-limit", "0"});
  put_on_disk(hub);
  const Api ada = hub.join("ada", "admin");
  const Json message = ada.send("general", "old")["message"]["id"];
  {
    const Child writer(
        {"bash", "-c", "while :; do printf %065536d 0; done 2>/dev/null >>" + disk / "log"});
    await("the disk is full", [&] { return ada.call("hub.status").contains("problem"); });
    // The hub's sweeps, which run every second, come by several times.
    for (const TimePoint until = current_time() + std::chrono::seconds(7);
         current_time() < until;) {
      std::ignore = ada.attempt("messages.send", {{"channel", "general"}, {"text", "more"}});
    }
  }

  EXPECT_GE(std::filesystem::file_size(disk / "hub/hub.reserve"), 4 * kMiB);
  ada.call("messages.delete", {{"messageId", message}});
}

TEST_F(Disk, AHubSaysWhyItCannotStartAndKeepsItsData) {
  TestHub hub;
  put_on_disk(hub);
  const Api ada = hub.join("ada");
  ada.send("general", "kept");
  hub.stop();

  remount(MS_RDONLY);
  EXPECT_THAT(hub_command({"backup", "--to", Scratch() / "copy"}),
              FailsNaming("Read-only file system"));
  remount(0);
  std::filesystem::remove(disk / "hub/hub.reserve");
  fill();
  EXPECT_THAT(hub_command({"serve"}), FailsNaming("No space left on device"));
  make_room();
  remount(MS_RDONLY);
  EXPECT_THAT(hub_command({"serve"}), FailsNaming("Read-only file system"));
  remount(0);

  hub.start();
  EXPECT_THAT(ada.texts("general"), ElementsAre("kept"));
}

TEST_F(Disk, AFullNodeRefusesNewWorkSaysWhyAndGoesOnOnceThereIsRoom) {
  const TestHub hub;
  const Scratch files;
  const Api ada = hub.join("ada");
  const auto ben = node_on_disk(hub);
  ben->add_agent("count", fmt::format("echo ran >> '{}'", files / "runs"));
  const Json pid = ben->json({"status"})["pid"];

  fill();

  EXPECT_THAT(ben->spoke({"send", "general", "refused"}), FailsNaming("disk is full"));
  EXPECT_THAT(ben->spoke({"ask", "count", "go"}), FailsNaming("disk is full"));
  const Api owner = hub.sign_in("ben");
  EXPECT_EQ(owner.await_end(owner.ask("@count", "go"))["error"]["code"], "disk_full");
  EXPECT_THAT(ben->spoke({"agent", "edit", "count", "--others", "deny"}),
              FailsNaming(ben->home() + " is full"));
  for (const char* command : {"doctor", "status"}) {
    EXPECT_THAT(ben->spoke({command}).out, HasSubstr(ben->home() + " is full"));
  }
  EXPECT_EQ(files.read("runs"), "");

  make_room();
  output_of(ben->spoke({"ask", "count", "go"}));
  EXPECT_EQ(files.read("runs"), "ran\n");
  EXPECT_THAT(ada.texts("general"), ElementsAre());
  EXPECT_EQ(ben->json({"status"})["pid"], pid);
}

TEST_F(Disk, ANodeFinishesItsRunAndItsOutboxWhileItIsFull) {
  TestHub hub;
  const Scratch files;
  const Api ada = hub.join("ada");
  const auto ben = node_on_disk(hub);
  ben->add_agent(
      "slow", fmt::format("echo a; until [ -e '{}' ]; do sleep 0.05; done; echo b", files / "go"),
      {"--others", "read"});
  const std::string run = ada.ask("@slow", "go");
  await("it runs", [&] { return ada.run(run)["text"] == "a\n"; });
  hub.stop();
  ben->json({"send", "general", "queued"});

  fill();
  files.write("go", "");
  hub.start();

  EXPECT_EQ(ada.await_end(run)["text"], "a\nb\n");
  await("the outbox has drained",
        [&] { return ben->json({"status"})["workspaces"][0]["queued"] == 0; });
  make_room();
  ben->json({"stop"});
  EXPECT_EQ(ben->json({"status"})["workspaces"][0]["queued"], 0);
  EXPECT_THAT(ada.texts("general"), ElementsAre("queued"));
}

TEST_F(Disk, HoldsOnlySoManyWritesAndNoneThatIsWrong) {
  sql::Database db(node::holding_writes(sql::open_sqlite(disk / "test.db"), 2));
  db.run("CREATE TABLE numbers (n PRIMARY KEY)");
  const auto add = [&](int n) { db.run("INSERT INTO numbers VALUES ($1)", n); };
  fill();

  add(1);
  EXPECT_THROW(add(1), sql::DatabaseError);
  add(2);
  EXPECT_THROW(add(3), sql::DatabaseError);
  EXPECT_THROW(sql::Transaction(db, sql::Transaction::Mode::write), sql::DatabaseError);
  EXPECT_THAT(db.all<int>("SELECT n FROM numbers"), ElementsAre(1, 2));

  make_room();
  db.driver().flush();
  EXPECT_THAT(sql::Database(disk / "test.db").all<int>("SELECT n FROM numbers"), ElementsAre(1, 2));
}

TEST_F(Disk, OutputThatIsLostIsAFailure) {
  fill();
  EXPECT_THAT(
      run({"/bin/sh", "-c", R"("$0" completion bash >"$1")", built("spoke-hub"), disk / "out"}),
      FailsNaming("No space left on device"));
}

TEST_F(Disk, AReadOnlyHomeIsNamedAndWorksAgainOnceWritable) {
  const TestHub hub;
  const auto ben = node_on_disk(hub);

  remount(MS_RDONLY);
  EXPECT_THAT(ben->spoke({"send", "general", "refused"}),
              FailsNaming(ben->home() + ": Read-only file system"));
  remount(0);

  ben->json({"send", "general", "sent"});
  const Api ada = hub.join("ada");
  await("it is stored", [&] { return !ada.texts("general").empty(); });
  EXPECT_THAT(ada.texts("general"), ElementsAre("sent"));
}

}  // namespace
}  // namespace spoke::testing
