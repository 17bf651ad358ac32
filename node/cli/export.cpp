#include <fmt/core.h>

#include "node/cli/artifacts.hpp"
#include "node/cli/commands.hpp"
#include "node/cli/output.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

// Records are copied as the hub gives them, so that none loses a field that this program lacks.
class Exporter {
 public:
  Exporter(NodeClient node, Path directory)
      : node_(std::move(node)), directory_(std::move(directory)) {}

  Result<> write_all() {
    SPOKE_TRY(instructions, node_.retry_by_name(api::kInstructionsGet.name, Json::object()));
    SPOKE_CHECK(write_record("instructions", instructions));
    for (const char* noun : {"members", "nodes", "agents", "keys", "triggers"}) {
      SPOKE_CHECK(for_each(noun, {{"includeArchived", true}},
                           [&](const Json& each) { return write_record(noun, each); }));
    }
    SPOKE_CHECK(for_each("channels", {{"includeArchived", true}},
                         [this](const Json& each) { return write_channel(each); }));
    SPOKE_CHECK(
        for_each("runs", Json::object(), [this](const Json& each) { return write_run(each); }));
    return for_each("tasks", Json::object(), [this](const Json& each) { return write_task(each); });
  }

  const std::map<std::string, std::int64_t>& counts() const { return counts_; }

 private:
  using Take = std::function<Result<>(const Json&)>;

  Result<> for_each_in(std::string_view method, const std::string& field, Json params,
                       const Take& take) {
    do {
      SPOKE_TRY(page, node_.retry_by_name(method, params));
      for (const Json& record : page[field]) SPOKE_CHECK(take(record));
      params["cursor"] = page["nextCursor"];
    } while (params["cursor"].is_string());
    return {};
  }

  Result<> for_each(const std::string& noun, const Json& params, const Take& take) {
    return for_each_in(noun + ".list", noun, params, take);
  }

  static Result<> append(const File& file, const Path& path, const std::string& bytes) {
    const bool is_written =
        file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
        std::fflush(file.get()) == 0;
    return is_written ? Result<>() : file_error("write", path);
  }

  Result<> write_record(const std::string& noun, const Json& record) {
    const Path path = directory_ / (noun + ".jsonl");
    if (counts_[noun]++ == 0) lists_[noun] = open_new_file(path);
    return append(lists_[noun], path, dump_json(record) + "\n");
  }

  Result<> write_file_of(const Json& record) {
    SPOKE_TRY(artifact, decode_reply<Artifact>(record));
    const Path relative =
        Path("files") / safe_file_name(artifact.id.value) / safe_file_name(artifact.name);
    const Path path = directory_ / relative;
    if (!std::filesystem::create_directories(path.parent_path())) return {};
    const File file = open_new_file(path);
    SPOKE_CHECK(download(node_, artifact,
                         [&](const std::string& bytes) { return append(file, path, bytes); }));
    Json with_path = record;
    with_path["path"] = relative.generic_string();
    return write_record("files", with_path);
  }

  Result<> write_channel(const Json& channel) {
    SPOKE_CHECK(write_record("channels", channel));
    return for_each("messages", {{"channel", channel["id"]}},
                    [this](const Json& message) -> Result<> {
                      for (const Json& file : message.value("artifacts", Json()))
                        SPOKE_CHECK(write_file_of(file));
                      return write_record("messages", message);
                    });
  }

  // A long answer is whole in its message's file.
  Result<> write_run(const Json& run) {
    SPOKE_CHECK(write_record("runs", run));
    if (!run.contains("change")) return {};
    return for_each("artifacts", {{"runId", run["id"]}},
                    [this](const Json& file) { return write_file_of(file); });
  }

  Result<> write_task(Json task) {
    SPOKE_CHECK(for_each_in(api::kTasksGet.name, "timeline", {{"taskId", task["id"]}},
                            [&](const Json& step) {
                              task["timeline"].push_back(step);
                              return Result<>();
                            }));
    return write_record("tasks", task);
  }

  NodeClient node_;
  Path directory_;
  std::map<std::string, File> lists_;
  std::map<std::string, std::int64_t> counts_;
};

Result<> export_all(const Context& context, const std::string& directory) {
  if (std::filesystem::exists(directory) &&
      !(std::filesystem::is_directory(directory) && std::filesystem::is_empty(directory))) {
    return fail(Errc::conflict, directory + " is already there", "name a new or empty directory");
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(hub, node.call(api::kHubStatus));
  SPOKE_CHECK(check_capability(hub, api::kTriggersList.rules.since, "an export"));
  SPOKE_CHECK(make_private_directory(directory));
  Exporter exporter(std::move(node), directory);
  if (auto written = exporter.write_all(); !written) {
    written.error().hint = directory + " is not complete; remove it and try again";
    return written;
  }
  std::string text = "Wrote " + directory + ":";
  for (const auto& [noun, count] : exporter.counts())
    text += fmt::format("\n  {:>7}  {}.jsonl", count, noun);
  return report(context, {{"directory", directory}, {"counts", exporter.counts()}}, text);
}

}  // namespace

void add_export_command(Command& program, const Context& context) {
  const auto directory = std::make_shared<std::string>("spoke-export");
  program.add("export", "Write all that you may see as JSON Lines, with the files")
      .group(kAdministering)
      .option("DIR", "", into(*directory), "A new or empty directory [spoke-export]")
      .action(binder(context, directory)(export_all));
}

}  // namespace spoke::node
