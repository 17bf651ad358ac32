#include <csignal>

#include "hub/http/resource_fixture.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/testing/test_database.hpp"

namespace spoke::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string upload(const Api& api, const std::string& name, const std::string& bytes) {
  return api.call("artifacts.upload",
                  {{"name", name}, {"data", to_base64(bytes)}})["artifact"]["id"];
}

Result<Json> attach(const Api& api, const std::string& channel, const Words& ids) {
  return api.attempt("messages.send",
                     {{"channel", channel}, {"text", "see"}, {"artifactIds", ids}});
}

std::string content_path(const Json& id) {
  return "/api/artifacts/" + id.get<std::string>() + "/content";
}

std::int64_t stored_bytes(const TestHub& hub) {
  return open_store(hub).get<std::int64_t>(
      "SELECT COALESCE(SUM(LENGTH(bytes)), 0) FROM artifact_chunks");
}

std::string random_file(const Scratch& files, std::int64_t size) {
  output_of(run({"openssl", "rand", "-out", files / "random", std::to_string(size)}));
  return files / "random";
}

std::string hash_of(const std::string& path) {
  return split(output_of(run({"openssl", "dgst", "-sha256", "-r", path})), " ")[0];
}

TEST(Artifacts, FiftyMebibytesRoundTripInBoundedMemoryAndOneByteMoreIsRefusedEarly) {
  TestHub hub({}, without_quarantine());
  const Api ada = hub.join("ada");
  const Scratch files;
  const std::string file = random_file(files, 50 * kMiB);
  const auto memory = memory_of(hub, "VmHWM");

  const Json artifact =
      curl_json(ada, "/api/artifacts?name=big", {"--data-binary", "@" + file})["artifact"];
  const std::string url = ada.call("artifacts.download", {{"artifactId", artifact["id"]}})["url"];
  output_of(run(curl({hub.tls_url(), ada.token}, url, {"-k", "-o", files / "copy"})));

  EXPECT_EQ(artifact["sha256"], hash_of(file));
  EXPECT_EQ(artifact["sha256"], hash_of(files / "copy"));
  EXPECT_LT(memory_of(hub, "VmHWM") - memory, 40 * kMiB);

  std::filesystem::resize_file(file, (50 * kMiB) + 1);
  EXPECT_EQ(output_of(run(curl(ada, "/api/artifacts?name=big",
                               {"--data-binary", "@" + file, "--expect100-timeout", "60", "-o",
                                files / "refusal", "-w", "%{http_code} after %{size_upload}"}))),
            "413 after 0");
  EXPECT_THAT(files.read("refusal"), HasSubstr("50 MiB"));
}

TEST(Artifacts, AnUploadOfUnknownLengthStopsAtTheLimitAndOneCutShortIsDropped) {
  const TestHub hub({"--max-artifact-bytes", std::to_string(2 * kMiB)});
  const Api ada = hub.join("ada");
  const Scratch files;
  const auto post = [&](std::int64_t size, const std::string& header) {
    return curl(ada, "/api/artifacts?name=a",
                {"--data-binary", "@" + random_file(files, size), "-H", header});
  };

  EXPECT_THAT(run(post((2 * kMiB) + 1, "transfer-encoding: chunked")).out, HasSubstr("too_large"));
  EXPECT_EQ(stored_bytes(hub), 0);

  Child unfinished(post(kMiB, "content-length: 2000000"));
  await("a piece is stored", [&] { return stored_bytes(hub) > 0; });
  unfinished.signal(SIGKILL);
  await("it is dropped", [&] { return stored_bytes(hub) == 0; });

  const std::string whole = output_of(run(post(2 * kMiB, "transfer-encoding: chunked")));
  EXPECT_THAT(whole, HasSubstr(hash_of(files / "random")));
}

TEST(Artifacts, AreStoredOnceAndGoWithTheirMessage) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const std::string bytes("\0\xff same", 7);
  const std::string one = upload(ada, "one", bytes);
  const std::string two = upload(ada, "two", bytes);
  const Json first = must(attach(ada, "general", {one}))["message"];
  const Json second = must(attach(ada, "general", {two, upload(ada, "empty", "")}))["message"];

  EXPECT_EQ(stored_bytes(hub), 7);
  EXPECT_EQ(ada.call("messages.list", {{"channel", "general"}})["messages"], Json({first, second}));
  EXPECT_EQ(ada.call("artifacts.list", {{"threadId", first["threadId"]}})["artifacts"],
            first["artifacts"]);
  EXPECT_EQ(output_of(run(curl(ada, content_path(second["artifacts"][1]["id"])))), "");
  EXPECT_THAT(attach(ada, "general", {one}), FailsWith(Errc::conflict));
  EXPECT_THAT(ada.attempt("artifacts.discard", {{"artifactId", one}}), FailsWith(Errc::conflict));

  ada.call("messages.delete", {{"messageId", first["id"]}});
  EXPECT_THAT(ada.attempt("artifacts.get", {{"artifactId", one}}), FailsWith(Errc::not_found));
  EXPECT_EQ(ada.call("artifacts.download", {{"artifactId", two}})["data"], to_base64(bytes));
  ada.call("messages.delete", {{"messageId", second["id"]}});
  EXPECT_EQ(stored_bytes(hub), 0);
}

TEST(Artifacts, AreAsVisibleAsTheirMessage) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const Api ben = hub.join("ben");
  const Api eve = hub.join("eve", "admin");
  const std::string id = upload(ada, "plan", "secret");
  const auto content = [&](const Api& api) { return run(curl(api, content_path(id))).out; };

  EXPECT_EQ(content(ada), "secret");
  EXPECT_THAT(content(ben), HasSubstr("not_found"));
  EXPECT_THAT(attach(ben, "general", {id}), FailsWith(Errc::not_found));

  const Json thread = must(attach(ada, "@ben", {id}))["message"]["threadId"];
  EXPECT_EQ(content(ben), "secret");
  EXPECT_THAT(content(eve), HasSubstr("not_found"));
  EXPECT_THAT(content(hub.join("ada", "admin", "other")), HasSubstr("not_found"));
  EXPECT_THAT(eve.attempt("artifacts.list", {{"threadId", thread}}), FailsWith(Errc::not_found));
  EXPECT_EQ(
      curl_json(hub.join("vi", "viewer"), "/api/artifacts?name=a", {"-d", "a"})["error"]["code"],
      "forbidden");
}

TEST(Artifacts, AnUploadThatNoMessageTakesExpires) {
  const TestHub hub({"--upload-lifetime", "1ms", "--max-text-bytes", "16"});
  const Api ada = hub.join("ada");
  PlayedRun played(hub, ada);
  played.say(std::string(17, 'x'));
  played.complete();
  const std::string id = upload(ada, "late", "bytes");

  await("only the attached one is left", [&] { return stored_bytes(hub) == 17; });
  EXPECT_THAT(attach(ada, "general", {id}), FailsWith(Errc::not_found));
}

TEST(Artifacts, AreNeverServedAsActiveContent) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const Json artifact =
      curl_json(ada, "/api/artifacts?name=../%22%C3%A9.html",
                {"-d", "<script>1</script>", "-H", "content-type: text/html"})["artifact"];

  const std::string response = output_of(run(curl(ada, content_path(artifact["id"]), {"-i"})));

  EXPECT_EQ(artifact["name"], "../\"é.html");
  EXPECT_EQ(artifact["mimeType"], "text/html");
  EXPECT_THAT(response, HasSubstr("content-type: application/octet-stream\r\n"));
  EXPECT_THAT(response, HasSubstr("x-content-type-options: nosniff\r\n"));
  EXPECT_THAT(response, HasSubstr("content-disposition: attachment; filename=\"_.html\"; "));
  EXPECT_THAT(response, HasSubstr("; sandbox\r\n"));
  for (const char* query : {"", "?name=a%0D%0Ab", "?name=%FF"}) {
    EXPECT_EQ(curl_json(ada, std::string("/api/artifacts") + query, {"-d", "a"})["error"]["code"],
              "invalid_request");
  }
}

TEST(Artifacts, PiecesGoInOrderAndMayBeRepeated) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const std::string id = ada.call("artifacts.begin", {{"name", "parts"}})["artifactId"];
  const std::string piece(64 * kKiB, 'p');
  const auto append = [&](std::int64_t offset, const std::string& bytes, bool last) {
    return ada.attempt("artifacts.append",
                       encode(AppendParams{{id}, offset, to_base64(bytes), last}));
  };

  EXPECT_THAT(append(0, "tiny", false), FailsWith(Errc::invalid_request));
  EXPECT_EQ(must(append(0, piece, false)), must(append(0, piece, false)));
  EXPECT_THAT(append(1, "end", true), FailsWith(Errc::conflict));
  EXPECT_THAT(attach(ada, "general", {id}), FailsSaying(Errc::conflict, "not finished"));
  EXPECT_EQ(must(append(64 * kKiB, "end", true)), must(append(64 * kKiB, "end", true)));
  EXPECT_THAT(append((64 * kKiB) + 3, "more", true), FailsWith(Errc::conflict));
  EXPECT_EQ(ada.call("artifacts.download", {{"artifactId", id}})["data"], to_base64(piece + "end"));
  EXPECT_THAT(ada.attempt("artifacts.upload", {{"name", "a"}, {"data", "/etc/hostname"}}),
              FailsSaying(Errc::invalid_request, "base64"));
}

TEST(Artifacts, WaitingUploadsAndAttachmentsAreLimited) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  Words ids(100);
  for (std::string& id : ids) id = upload(ada, "a", "");

  EXPECT_THAT(ada.attempt("artifacts.begin", {{"name", "a"}}), FailsSaying(Errc::conflict, "100"));
  ids.resize(kMostAttachments + 1);
  EXPECT_THAT(attach(ada, "general", ids), FailsWith(Errc::too_large));
  EXPECT_THAT(ada.texts("general"), IsEmpty());
}

TEST(Artifacts, AnAnswerLongerThanAMessageIsAttachedWhole) {
  const TestHub hub({"--max-text-bytes", "16"});
  const Api ada = hub.join("ada");
  PlayedRun played(hub, ada);
  played.say("大", 7);
  played.complete();

  const Json reply = ada.call("messages.list", {{"channel", "general"}})["messages"][1];
  const Json produced = ada.call("artifacts.list", {{"runId", played.id()}})["artifacts"];

  EXPECT_EQ(reply["text"], "大大大大大");
  EXPECT_EQ(reply["artifacts"], produced);
  ASSERT_THAT(column(produced, "name"), ElementsAre("answer.md"));
  EXPECT_EQ(output_of(run(curl(ada, content_path(produced[0]["id"])))), "大大大大大大大");
}

TEST(Artifacts, ATaskListsThoseOfItsThread) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  hub.join_as_node("ben").call("agents.register", {{"name", "worker"}, {"provider", "command"}});
  const Json task = ada.call("tasks.create", {{"title", "fix"}, {"agent", "worker"}})["task"];
  const Json other = ada.call("tasks.create", {{"title", "later"}})["task"];

  ada.call("threads.send", {{"threadId", task["threadId"]},
                            {"text", "see"},
                            {"artifactIds", {upload(ada, "log", "x")}}});

  EXPECT_THAT(column(ada.call("artifacts.list", {{"taskId", task["id"]}})["artifacts"], "name"),
              ElementsAre("log"));
  EXPECT_THAT(ada.call("artifacts.list", {{"taskId", other["id"]}})["artifacts"], IsEmpty());
}

TEST(SafeFileName, LeavesOnlyAPlainName) {
  EXPECT_EQ(safe_file_name("report-2.final.pdf"), "report-2.final.pdf");
  EXPECT_EQ(safe_file_name("../../.ssh/authorized_keys"), "authorized_keys");
  EXPECT_EQ(safe_file_name("C:\\x\\a b;$(c)\n.txt"), "a_b_c_.txt");
  EXPECT_EQ(safe_file_name(".."), "file");
  EXPECT_EQ(safe_file_name("旧版 договор\u200B\uFF0Fa\xFF.pdf"), "旧版_договор_a_.pdf");
  EXPECT_EQ(safe_file_name("--force"), "force");
  EXPECT_EQ(safe_file_name("COM1.txt"), "_COM1.txt");
  EXPECT_EQ(safe_file_name(std::string(300, 'a') + ".png"), std::string(96, 'a') + ".png");
}

}  // namespace
}  // namespace spoke::testing
