#include <fmt/core.h>

#include <map>

#include "hub/http/resource_fixture.hpp"

namespace spoke::testing {
namespace {

using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

using Values = std::map<std::string, std::string>;

// The path with every parameter of the operation, as a client made from the document would send it.
std::string target_of(std::string path, const Json& operation, const Values& values) {
  char separator = '?';
  for (const Json& parameter : operation.value("parameters", Json::array())) {
    const std::string name = parameter["name"];
    if (parameter["in"] == "path") {
      path.replace(path.find(fmt::format("{{{}}}", name)), name.size() + 2, values.at(name));
    } else if (parameter["in"] == "query" && name != "cursor") {
      path += fmt::format("{}{}={}", std::exchange(separator, '&'), name, values.at(name));
    }
  }
  return path;
}

TEST(ResourceRoutes, TakeAndGiveWhatTheOpenApiDocumentSays) {
  const TestHub hub;
  const Api ada = hub.join("ada");
  const PlayedRun played(hub, ada);
  played.complete();
  const Json file = curl_json(ada, "/api/artifacts?name=a", {"-d", "bytes"})["artifact"];
  const Json sent = ada.call("messages.send", {{"channel", "general"}, {"text", "no mention"}});
  const Values values{{"after", std::to_string(sent["message"]["seq"].get<std::int64_t>())},
                      {"artifactId", file["id"]},
                      {"channel", "general"},
                      {"epoch", ada.call("hub.status")["epoch"]},
                      {"expand", "true"},
                      {"limit", "5"},
                      {"mimeType", "text/plain"},
                      {"name", "b.txt"},
                      {"order", "desc"},
                      {"runId", played.id()},
                      {"snapshots", "true"},
                      {"threadId", sent["message"]["threadId"]}};
  const Scratch files;

  Words tried;
  const Json paths = curl_json(ada, "/api/openapi.json")["paths"];
  for (const auto& [path, verbs] : paths.get_ref<const Json::object_t&>()) {
    if (path.find('.') != std::string::npos) continue;
    for (const auto& [verb, operation] : verbs.get_ref<const Json::object_t&>()) {
      Words flags{"-o", files / "body", "-w", "%{http_code} %{content_type}"};
      if (verb == "post") flags.insert(flags.end(), {"-d", R"({"text":"no mention","name":"x"})"});
      const std::string type = operation["responses"]["200"]["content"].begin().key();
      EXPECT_THAT(output_of(run(curl(ada, target_of(path, operation, values), flags))),
                  StartsWith("200 " + type))
          << path << ": " << must(read_file(files / "body"));
      tried.push_back(operation["operationId"]);
    }
  }
  EXPECT_THAT(tried, UnorderedElementsAre("streamThreadMessage", "streamRun", "streamRunByPost",
                                          "listSessions", "getSession", "uploadArtifact",
                                          "downloadArtifact", "invokeTool"));
}

}  // namespace
}  // namespace spoke::testing
