#include <fmt/core.h>

#include "shared/testing/team.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

// Everything that quotes a request for `builder`, or a task, holds this word at first.
constexpr const char* kKey = "zqhunter";

struct Copies : ::testing::Test, Team {
  Copies() : Team({"--rate-limit", "0"}) {}

  // It is repeated, with its key, whenever everything is read.
  Json keyed(const std::string& method, Json params) {
    params["idempotencyKey"] = std::to_string(repeats.size());
    repeats.emplace_back(method, params);
    return ada.call(method, params);
  }

  Json request(const std::string& text) {
    return keyed("messages.send", {{"channel", "general"}, {"text", text}});
  }

  Json ask_owner(const Json& run, Json params = Json::object()) {
    params.update({{"runId", run}, {"key", params.value("tool", "start")}});
    return node.call("approvals.request", params)["approval"]["id"];
  }

  void allow(const Json& approval) const {
    ben.call("approvals.resolve", {{"approvalId", approval}, {"decision", "allow"}});
  }

  // It has had two attempts, and so has two messages.
  Json failed_task() {
    const Json args{{"action", "create"}, {"title", kKey}, {"body", kKey}, {"agent", "builder"}};
    const Json id =
        keyed("tools.invoke", {{"name", "task"}, {"args", args}})["output"]["task"]["id"];
    for (const bool retry : {true, false}) {
      const Json run = task(id)["runId"];
      node.call("runs.report", PlayedNode::report(run, 0, {}, {{"status", "failed"}}));
      if (retry) keyed("tasks.retry", {{"taskId", id}});
    }
    return id;
  }

  Json task(const Json& id) const { return ada.call("tasks.get", {{"taskId", id}})["task"]; }
  Json first_post() const { return listed(ada, "messages", "id", {{"channel", "tasks"}}).at(0); }

  std::string everything() const {
    Json all{whole_log(ben), found(ben, kKey)};
    for (const auto& [method, params] : repeats) all.push_back(ada.call(method, params));
    for (const std::string noun : {"runs", "tasks", "audit", "inbox"})
      all.push_back(ben.call(noun + ".list"));
    for (const char* status : {"pending", "allowed", "withdrawn"}) {
      all.push_back(ben.call("approvals.list", {{"status", status}}));
    }
    for (const Json& id : listed(ben, "tasks", "id"))
      all.push_back(ben.call("tasks.get", {{"taskId", id}}));
    return dump_json(all);
  }

  PlayedNode node{ben, "builder"};
  std::vector<std::pair<std::string, Json>> repeats;
};

TEST_F(Copies, OfEditedTextLeaveTheLogResultsApprovalsAndAudit) {
  const Json plain = request(kKey)["message"]["id"];
  ben.call("messages.react", {{"messageId", plain}, {"emoji", "👀"}});
  const Json sent = request(fmt::format("@builder use {}", kKey));
  const Json run = sent["runs"][0]["id"];
  allow(ask_owner(run));
  node.claim(run);
  ASSERT_THAT(everything(), HasSubstr(kKey));

  for (const Json& id : {plain, sent["message"]["id"]}) {
    ada.call("messages.edit", {{"messageId", id}, {"text", "@builder mended"}});
  }

  EXPECT_THAT(everything(), Not(HasSubstr(kKey)));
  EXPECT_EQ(ada.call(repeats[0].first, repeats[0].second)["message"]["text"], "@builder mended");
  EXPECT_EQ(ada.run(run)["status"], "running");
  EXPECT_THAT(dump_json(node.claim(run)), Not(HasSubstr("mended")));
  EXPECT_THAT(dump_json(ada.call("audit.list")), Not(HasSubstr("mended")));
}

TEST_F(Copies, OfADeletedMessageAreNotNeededToAnswerARepeatOfItsSend) {
  const Json id = request(kKey)["message"]["id"];
  ada.call("messages.delete", {{"messageId", id}});

  EXPECT_EQ(ada.call(repeats[0].first, repeats[0].second)["message"]["id"], id);
  EXPECT_THAT(everything(), Not(HasSubstr(kKey)));
}

TEST_F(Copies, ThatAnOwnerWasShownAreAskedAgainAfterAnEdit) {
  for (const bool allowed : {false, true}) {
    const Json sent = request(fmt::format("@builder use {}", kKey));
    const Json run = sent["runs"][0]["id"];
    const Json approval = ask_owner(run);
    if (allowed) allow(approval);

    ada.call("messages.edit", {{"messageId", sent["message"]["id"]}, {"text", "@builder wipe it"}});

    EXPECT_EQ(ada.run(run)["error"]["code"], "edited");
    const Json again = ada.call("runs.list")["runs"].back();
    EXPECT_EQ(again["retryOf"], run);
    EXPECT_EQ(again["status"], "queued");
    EXPECT_EQ(again["depth"], 1);
    EXPECT_FALSE(again.contains("approvedLevel"));
    ask_owner(again["id"]);
    EXPECT_EQ(listed(ben, "approvals", "detail").back(), "@builder wipe it");
    EXPECT_THAT(everything(), Not(HasSubstr(kKey)));
  }
}

TEST_F(Copies, InARunsCommandsAndFailureGoWithItsRequest) {
  const Json sent = request(fmt::format("@builder use {}", kKey));
  const Json run = sent["runs"][0]["id"];
  node.claim(run);
  allow(ask_owner(run, {{"tool", "sh"}, {"detail", kKey}}));
  Json report = PlayedNode::report(
      run, 0, {kKey},
      {{"status", "failed"}, {"error", {{"code", "provider_error"}, {"message", kKey}}}});
  report["events"].push_back(
      {{"event", "exec.started"}, {"payload", {{"execId", "1"}, {"command", kKey}}}});
  report["events"].push_back({{"event", "tool.completed"},
                              {"payload", {{"toolId", "2"}, {"ok", true}, {"output", kKey}}}});
  node.call("runs.report", report);
  keyed("tools.invoke", {{"name", "cancel"}, {"args", {{"runId", run}}}});

  ada.call("messages.delete", {{"messageId", sent["message"]["id"]}});

  EXPECT_THAT(everything(), Not(HasSubstr(kKey)));
  EXPECT_EQ(ada.call("audit.list")["entries"][0]["approvals"][0]["decidedBy"], "ben");
}

TEST_F(Copies, InATaskAndItsOtherPostsGoWithOneOfItsMessages) {
  const Json id = failed_task();

  ada.call("messages.delete", {{"messageId", first_post()}});

  EXPECT_THAT(everything(), Not(HasSubstr(kKey)));
  EXPECT_THAT(ada.texts("tasks"), IsEmpty());
  EXPECT_EQ(task(id)["status"], "failed");
  EXPECT_THAT(ada.attempt("tasks.retry", {{"taskId", id}}), FailsSaying(Errc::conflict, "deleted"));
}

TEST_F(Copies, InATaskFollowAnEditAndItsWaitingRunIsAskedAgain) {
  const Json id = failed_task();
  const Json waiting = ada.call("tasks.retry", {{"taskId", id}})["task"]["runId"];
  ask_owner(waiting);

  ada.call("messages.edit", {{"messageId", first_post()}, {"text", "New\n\nand better"}});

  EXPECT_THAT(everything(), Not(HasSubstr(kKey)));
  const Json now = task(id);
  EXPECT_EQ(now["title"], "New");
  EXPECT_EQ(now["body"], "and better");
  EXPECT_NE(now["runId"], waiting);
  node.answer(now["runId"], "done");
  EXPECT_EQ(task(id)["status"], "completed");
}

TEST_F(Copies, InATaskStayWhenItsPostIsEditedToReadAsDeleted) {
  const Json id = failed_task();
  ada.call("messages.edit", {{"messageId", first_post()}, {"text", "[deleted]"}});
  EXPECT_THAT(ada.texts("tasks"), ElementsAre("[deleted]", "[deleted]"));
  EXPECT_EQ(ada.call("tasks.retry", {{"taskId", id}})["task"]["status"], "queued");
}

TEST_F(Copies, OfInstructionsAndTopicsGoWhenTheyAreReplaced) {
  for (const char* name : {"kept", "gone"}) ada.call("channels.create", {{"name", name}});
  ada.call("channels.update", {{"channel", "kept"}, {"topic", "untouched"}});
  ada.call("channels.update", {{"channel", "gone"}, {"topic", kKey}});
  for (const char* text : {kKey, "mended"}) {
    ada.call("instructions.set", {{"text", text}});
    ada.call("channels.update", {{"channel", "general"}, {"topic", text}});
  }
  ada.call("channels.delete", {{"channel", "gone"}});

  EXPECT_THAT(everything(), ::testing::AllOf(Not(HasSubstr(kKey)), HasSubstr("untouched")));
}

// Only on SQLite.
struct CopiesInFiles : Copies {
  static bool holds(const Path& directory, std::string_view word) {
    return std::ranges::any_of(std::array{"hub.db", "hub.db-wal"}, [&](const char* name) {
      return read_file(directory / name).value_or("").find(word) != std::string::npos;
    });
  }

  // The hub then takes its time over the search index.
  void pass_for_a_large_hub() {
    output_of(run({"sqlite3", "-cmd", ".timeout 60000", hub.data() + "/hub.db",
                   "UPDATE workspaces SET last_seq = last_seq + 10000000"}));
  }
};

TEST_F(CopiesInFiles, GoWhileTheHubServes) {
  const Json file = ada.call("artifacts.upload", {{"name", kKey}, {"data", "enFodW50ZXI="}});
  const Json deleted =
      keyed("messages.send",
            {{"channel", "general"}, {"text", kKey}, {"artifactIds", {file["artifact"]["id"]}}});
  const Json edited = request(fmt::format("@builder {} {}", std::string(9000, 'x'), kKey));
  ask_owner(edited["runs"][0]["id"]);
  failed_task();
  await_index(hub);
  ASSERT_EQ(found(ada, kKey).size(), 4U);
  ASSERT_TRUE(holds(hub.data(), kKey));

  ada.call("messages.delete", {{"messageId", deleted["message"]["id"]}});
  ada.call("messages.delete", {{"messageId", first_post()}});
  ada.call("messages.edit", {{"messageId", edited["message"]["id"]}, {"text", "mended"}});

  await("the files are rid of it", [&] { return !holds(hub.data(), kKey); });
  EXPECT_THAT(found(ada, "mended"), ElementsAre("mended"));
}

TEST_F(CopiesInFiles, OfALargeIndexAreInNoBackupAndGoAtACleanStop) {
  const Scratch files;
  const Json id = request(kKey)["message"]["id"];
  std::string words;
  for (int i = 0; i < 20'000; ++i) words += fmt::format("w{:08x}x ", i * 2654435761U);
  for (int i = 0; i < 8; ++i) ada.send("general", fmt::format("{}{}", i, words));
  request("kept");
  await_index(hub);
  ASSERT_EQ(found(ada, kKey).size(), 1U);
  pass_for_a_large_hub();

  ada.call("messages.delete", {{"messageId", id}});
  output_of(run({built("spoke-hub"), "backup", "--data", hub.data(), "--to", files / "copy"}));
  ASSERT_TRUE(holds(hub.data(), kKey));
  hub.stop();

  EXPECT_FALSE(holds(files / "copy", kKey));
  EXPECT_FALSE(holds(hub.data(), kKey));
  hub.start();
  EXPECT_THAT(found(ada, "kept"), ElementsAre("kept"));
}

}  // namespace
}  // namespace spoke::testing
