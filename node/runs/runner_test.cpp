#include "node/daemon/team_fixture.hpp"
#include "shared/testing/ws_client.hpp"

namespace spoke::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

struct Streamed {
  std::string text;
  std::string ending;
};

// To the run's last event. Runs are followed one at a time, so another's event is one too late.
Streamed follow(WsClient& reader, const std::string& run,
                const std::function<void(const std::string&)>& on_event = nullptr) {
  for (Streamed streamed;;) {
    Json event = reader.next_event();
    if (!event.contains("runId") || event["event"] == "message.created") continue;
    EXPECT_EQ(event["runId"], run) << event;
    if (on_event) on_event(event["event"]);
    streamed.text += event["payload"].value("delta", "");
    if (!event["payload"]["run"].contains("finishedAt")) continue;
    streamed.ending = event["event"];
    return streamed;
  }
}

struct Runs : TeamWithNode {
  using TeamWithNode::TeamWithNode;

  Json events_of(const std::string& run) const {
    return ada.call("runs.events", {{"runId", run}})["events"];
  }

  // Agents that always pass the word on, each to the next and the last to the first.
  void expect_ring_to_stop(const Words& ring, const std::string& say) const {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      ben.add_agent(ring[i], say + " 'thanks @" + ring[(i + 1) % ring.size()] + "'");
    }
    const Json first = ada.send("general", "@" + ring[0])["message"];
    await("the chain stops", [&] { return !runs({{"status", "failed"}}).empty(); });

    Words outcomes;
    for (const Json& run : runs()) {
      outcomes.push_back(outcome(run["id"]));
      EXPECT_EQ(run["chainId"], first["id"]);
    }
    Words expected(5, "completed");
    expected.emplace_back("loop_limit");
    EXPECT_EQ(outcomes, expected);
    EXPECT_THAT(ada.texts("general"), Contains(HasSubstr("Stopped")).Times(1));
  }
};

TEST_F(Runs, GivesACommandTheTextUnchangedAndSaysWhoAsks) {
  ben.add_agent("echo",
                R"(cat; printf '|%s' "$SPOKE_RUN_ID" "$SPOKE_THREAD_ID" "$SPOKE_REQUESTER")");
  const std::string text = " $(touch hacked) `touch hacked` \"'\\\n";

  const Json run = ada.await_end(ada.ask("@echo", text));

  EXPECT_EQ(run["text"],
            text + "|" + run.value("id", "") + "|" + run.value("threadId", "") + "|ada");
  EXPECT_FALSE(has_file("hacked"));
}

TEST_F(Runs, StreamsAndStoresTheSameTextFromOutputThatComesAByteAtATime) {
  ben.add_agent("bytes",
                R"(n=0; for b in 141 342 206 222 345 244 247 360 237 231 202 377; do
                     printf "\\$b"; n=$((n + 1))
                     until [ $(wc -c < "$SPOKE_HOME/raw/$SPOKE_RUN_ID.log") = $n ]; do sleep 0.01; done
                   done)");
  WsClient reader(ada);
  reader.call("events.subscribe");

  const std::string run = ada.ask("general", "@bytes");

  EXPECT_EQ(follow(reader, run).text, "a→大🙂\uFFFD");
  EXPECT_THAT(ada.texts("general"), ElementsAre("@bytes", "a→大🙂\uFFFD"));
}

TEST_F(Runs, ShowsAnAgentAsBusyForExactlyAsLongAsItsRunLasts) {
  ben.add_agent("builder", "how=$(cat); " + gate("$SPOKE_RUN_ID") + "[ $how = end ] || kill -9 $$");

  for (const auto& [how, expected] :
       {std::pair("end", "completed"), {"crash", "provider_error"}, {"cancel", "cancelled"}}) {
    const std::string run = ada.ask("@builder", how);
    ada.await_status(run, "running");
    EXPECT_EQ(agent_status("builder"), "busy");
    if (how == std::string("cancel")) ada.call("runs.cancel", {{"runId", run}});
    open_gate(run);
    EXPECT_EQ(outcome(run), expected);
    EXPECT_EQ(agent_status("builder"), "ready");
  }
}

TEST_F(Runs, StopsAPairThatThankEachOtherByReply) {
  expect_ring_to_stop({"ping", "pong"}, "echo");
}

TEST_F(Runs, StopsARingThatThankEachOtherByReply) {
  expect_ring_to_stop({"one", "two", "three"}, "echo");
}

TEST_F(Runs, StopsAPairThatThankEachOtherBySending) {
  expect_ring_to_stop({"ping", "pong"}, "spoke send general");
}

TEST_F(Runs, StopsARingThatThankEachOtherBySending) {
  expect_ring_to_stop({"one", "two", "three"}, "spoke send general");
}

TEST_F(Runs, WakesNobodyWithWhatAFailedRunSaid) {
  ben.add_agent("reviewer", "true");
  ben.add_agent("builder", "echo '@all @reviewer'; echo 'private @all' >&2; exit 3");

  const Json run = ada.await_end(ada.ask("general", "@builder"));

  EXPECT_EQ(run["status"], "failed");
  EXPECT_THAT(run["error"].value("message", ""), HasSubstr("code 3"));
  EXPECT_THAT(runs(), SizeIs(1));
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder"));
  EXPECT_THAT(output_of(ben.spoke({"run", "raw", run["id"]})), HasSubstr("private"));
}

TEST_F(Runs, CompletesThoughItsProviderGivesAnAbsurdCost) {
  ben.work().write("result",
                   R"({"type":"result","subtype":"success","session_id":"s",)"
                   R"("result":"done","model_usage_since_last_result":{"m":{"costUSD":-1}}})");
  ben.add_agent("builder", "cat result", {"--provider", "claude", "--others", "read"});

  const Json run = ada.await_end(ada.ask("general", "@builder"));

  EXPECT_EQ(run["status"], "completed");
  EXPECT_FALSE(run.contains("usage"));
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder", "done"));
}

TEST_F(Runs, CancelsAProgramThatTrapsTheSignalAndAChildThatIgnoresIt) {
  ben.add_agent("reviewer", "true");
  ben.add_agent(
      "builder",
      "[ -e pids ] && exit; "
      "trap 'echo done @reviewer; spoke send general @reviewer; exit 0' TERM; printf half; "
      "sh -c 'trap \"\" TERM INT HUP; echo $PPID $$ > pids; exec sleep 600' & wait");
  const std::string run = ada.ask("general", "@builder");
  const auto pids = split(await_file("pids"), " \n");
  await_text(run, "half");

  EXPECT_EQ(ben.json({"run", "cancel", run})["run"]["status"], "cancelled");

  EXPECT_EQ(outcome(ada.ask("general", "@builder next")), "completed");
  for (const auto& pid : pids) EXPECT_FALSE(is_alive(std::stoi(pid)));
  EXPECT_EQ(ada.run(run)["text"], "half");
  EXPECT_THAT(runs({{"agent", "reviewer"}}), IsEmpty());
  EXPECT_THAT(ada.texts("general"), ElementsAre("@builder", "@builder next"));
}

TEST_F(Runs, HasOneOutcomeHoweverACancelRacesTheEnd) {
  constexpr std::size_t kRaces = 200;
  const Words moments{"run.queued", "run.started", "exec.started", "assistant.delta",
                      "exec.completed"};
  ben.add_agent("quick", "printf $SPOKE_RUN_ID");
  WsClient reader(ada);
  reader.call("events.subscribe");
  Words completed;
  const auto outcome_in = [](Json result) {
    result["run"].erase("stopPending");  // It changes after the end.
    return result["run"];
  };

  for (std::size_t i = 0; i < kRaces; ++i) {
    const std::string id =
        reader.call("messages.send", {{"channel", "@quick"}, {"text", "go"}})["runs"][0]["id"];
    const Json which{{"runId", id}};
    const std::string waiting = reader.request("runs.wait", {{"runId", id}, {"timeoutMs", 60'000}});
    std::string cancelling;
    const Streamed streamed = follow(reader, id, [&](const std::string& event) {
      if (event == moments[i % moments.size()]) cancelling = reader.request("runs.cancel", which);
    });

    const Json run = outcome_in(must(reader.reply(cancelling)));
    ASSERT_EQ(streamed.ending, "run." + run.value("status", ""));
    ASSERT_EQ(run["text"], streamed.text);
    ASSERT_EQ(outcome_in(must(reader.reply(waiting))), run);
    ASSERT_EQ(outcome_in(reader.call("runs.get", which)), run);
    await("its node has confirmed any stop", [&] { return ada.run(id)["stopPending"] == false; });
    if (run["status"] == "completed") completed.push_back(id);
  }

  Words replies = ada.texts("@quick");
  std::erase(replies, "go");
  EXPECT_EQ(replies, completed);
  RecordProperty("completed", static_cast<int>(completed.size()));
}

TEST_F(Runs, CancelsEveryRunOfAThreadAndTheRunsThatTheyCaused) {
  ben.add_agent("helper", "echo $$ > pid; " + gate("never"));
  ben.add_agent("builder", "spoke ask helper help");
  const Json thread = ada.send("general", "@builder")["message"]["threadId"];
  ada.call("messages.send", {{"channel", "general"}, {"threadId", thread}, {"text", "@builder"}});
  const int pid = std::stoi(await_file("pid"));

  ada.call("threads.cancel", {{"threadId", thread}});

  await_exit(pid);
  EXPECT_THAT(column(ben.json({"run", "list"})["runs"], "status"),
              ElementsAre("cancelled", "cancelled", "cancelled"));
}

TEST_F(Runs, FailsTheAskThatWouldHaveTwoAgentsWaitForEachOther) {
  ben.add_agent("first", "spoke ask second question");
  ben.add_agent("second", "spoke ask first 'question back' 2>&1; echo \" exit $?\"");

  const Json run = ada.await_end(ada.ask("general", "@first"));

  EXPECT_EQ(run["status"], "completed");
  EXPECT_THAT(run.value("text", ""), HasSubstr("failed (deadlock)"));
  EXPECT_THAT(run.value("text", ""), HasSubstr("exit 1"));
}

TEST_F(Runs, ShowsAsMuchOfACommandAsItsOwnerChose) {
  const auto shown = [&](const std::string& activity) {
    ben.add_agent(activity, "printf answer; printf hidden | tr a-z A-Z >&2",
                  {"--others", "read", "--activity", activity});
    const std::string run = ada.ask("@" + activity, "go");
    ada.await_end(run);
    return events_of(run);
  };

  EXPECT_THAT(column(shown("none"), "event"),
              ElementsAre("run.queued", "run.started", "assistant.delta", "run.completed"));
  const Json commands = shown("commands");
  ASSERT_THAT(column(commands, "event"),
              ElementsAre("run.queued", "run.started", "exec.started", "assistant.delta",
                          "exec.completed", "run.completed"));
  EXPECT_THAT(commands[2]["payload"].value("command", ""), HasSubstr("printf answer"));
  EXPECT_EQ(commands[4]["payload"]["exitCode"], 0);
  EXPECT_THAT(column(shown("output"), "payload"),
              Contains(Json{{"execId", "command"}, {"stream", "stderr"}, {"output", "HIDDEN"}}));
}

TEST_F(Runs, ForgetsOldRawOutputEvenFromAWorkspaceThatWasLeft) {
  ben.add_agent("builder", "echo private");
  const auto raw_output = [&] {
    const std::string run = ada.await_end(ada.ask("general", "@builder"))["id"];
    return Path(ben.home()) / "raw" / (run + ".log");
  };
  const Path old = raw_output();
  const Path recent = raw_output();
  std::filesystem::last_write_time(old,
                                   std::filesystem::last_write_time(old) - std::chrono::days(31));
  ben.json({"leave", "main"});
  ben.join(hub.invite({"--workspace", "other"}), "ben");

  ben.stop();
  ben.start();

  EXPECT_FALSE(std::filesystem::exists(old));
  EXPECT_TRUE(std::filesystem::exists(recent));
}

struct LongAnswers : Runs {
  LongAnswers() : Runs({"--max-text-bytes", "1000", "--max-answer-bytes", "70000"}) {}
};

TEST_F(LongAnswers, AreKeptWholeInTheRunAndCutBetweenCharactersInTheReply) {
  std::string whole;
  for (int i = 0; i < 20'000; ++i) whole += "大";
  ben.work().write("whole", whole);
  ben.add_agent("talker", "cat whole");

  EXPECT_TRUE(output_of(ben.spoke({"ask", "talker", "go"})) == whole);

  const Json reply = ben.json({"history", "@talker"})["messages"][1];
  EXPECT_EQ(reply["truncated"], true);
  EXPECT_TRUE(reply["text"] == whole.substr(0, 999));
  EXPECT_TRUE(ben.json({"run", "show", reply["runId"]})["run"]["text"] == whole);
}

TEST_F(LongAnswers, EndAProgramThatNeverStopsTalking) {
  ben.add_agent("talker", "echo $$ > pid; exec yes");

  EXPECT_EQ(outcome(ada.ask("general", "@talker")), "output_limit");
  await_exit(std::stoi(await_file("pid")));
}

struct Silence : Runs {
  Silence() : Runs({}, {{"SPOKE_SILENCE_TIMEOUT", "3s"}}) {}
};

TEST_F(Silence, EndsARunUnlessItIsTalkingOrWaitingForAnother) {
  ben.add_agent("shy", "true", {"--others", "ask"});
  ben.add_agent("waiting", "spoke ask shy please");
  ben.add_agent("talking", "while :; do echo . >&2; sleep 0.1; done");
  ben.add_agent("silent", "sleep 600");
  const std::string waiting = ada.ask("general", "@waiting");
  const std::string talking = ada.ask("general", "@talking");
  await("it waits", [&] { return !ben.json({"approvals"})["approvals"].empty(); });

  const Json silent = ada.await_end(ada.ask("general", "@silent"));

  EXPECT_EQ(silent["status"], "timed_out");
  EXPECT_EQ(silent["error"]["code"], "silence");
  EXPECT_EQ(ada.run(talking)["status"], "running");
  ben.json({"approve", ben.json({"approvals"})["approvals"][0]["id"]});
  EXPECT_EQ(outcome(waiting), "completed");
}

struct TimeLimit : Runs {
  TimeLimit() : Runs({}, {{"SPOKE_RUN_TIMEOUT", "300ms"}}) {}
};

TEST_F(TimeLimit, EndsEvenARunThatKeepsTalking) {
  ben.add_agent("talking", "while :; do echo .; sleep 0.05; done");

  const Json run = ada.await_end(ada.ask("general", "@talking"));

  EXPECT_EQ(run["status"], "timed_out");
  EXPECT_EQ(run["error"]["code"], "time_limit");
}

TEST_F(Runs, InterruptsWhatIsRunningWhenTheNodeStopsAndLeavesTheRestQueued) {
  ben.add_agent("builder", "echo $$ > pid; " + gate("never"));
  const std::string running = ada.ask("general", "@builder");
  const std::string queued = ada.ask("general", "@builder");
  const int pid = std::stoi(await_file("pid"));

  ben.stop();

  EXPECT_FALSE(is_alive(pid));
  EXPECT_EQ(outcome(running), "interrupted");
  EXPECT_EQ(ada.run(queued)["status"], "queued");
}

}  // namespace
}  // namespace spoke::testing
