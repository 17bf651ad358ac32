#include "node/cli/artifacts.hpp"

#include <array>

#include "node/cli/commands.hpp"
#include "node/cli/keyboard.hpp"
#include "node/cli/output.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/content.hpp"
#include "shared/os/system.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string id;
  ListArtifactsParams list;
  std::optional<std::string> output;
};

Result<> list(const Context& context, const Arguments& arguments) {
  const ListArtifactsParams& of = arguments.list;
  const std::array given{of.thread_id.has_value(), of.run_id.has_value(), of.task_id.has_value()};
  if (std::ranges::count(given, true) != 1) {
    return wrong_usage("give one of --thread, --run and --task");
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call_for_all(api::kArtifactsList, of, &ArtifactList::artifacts));
  if (context.json) return report(context, encode(found), "");
  std::vector<std::vector<std::string>> rows{{"ID", "BYTES", "ADDED", "NAME"}};
  for (const Artifact& each : found.artifacts) {
    rows.push_back(
        {each.id.value, std::to_string(each.size), local_time(each.created_at), each.name});
  }
  found.artifacts.empty() ? note("No artifacts.") : print_table(rows);
  return {};
}

Result<> copy(NodeClient& node, const Artifact& artifact, std::FILE* file, const Path& path) {
  return download(node, artifact, [&](const std::string& bytes) -> Result<> {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) < bytes.size() || std::fflush(file) != 0) {
      return file_error("write", path);
    }
    return {};
  });
}

// Spaces and letters beyond ASCII stay, in a name that has nothing else to fear.
std::string name_to_save(const std::string& name) {
  std::string masked = name;
  std::ranges::replace_if(masked, [](unsigned char c) { return c >= 0x80; }, 'x');
  std::ranges::replace(masked, ' ', '.');
  return safe_file_name(masked) == masked && printable_line(name) == name ? name
                                                                          : safe_file_name(name);
}

Result<> get(const Context& context, const Arguments& arguments) {
  if (arguments.output == "-" && (context.json || is_terminal(stdout))) {
    return wrong_usage("--output - needs a pipe or a file, and no --json");
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(found, node.call(api::kArtifactsGet, {{arguments.id}}));
  if (arguments.output == "-") return copy(node, found.artifact, stdout, "the output");

  // A name that someone else chose never replaces a file.
  const std::string path = arguments.output.value_or(name_to_save(found.artifact.name));
  const File file = arguments.output ? File(std::fopen(path.c_str(), "wb")) : open_new_file(path);
  if (!file)
    return fail(Errc::conflict, file_error("write", path).value().message,
                "name another file with --output");
  const auto copied = copy(node, found.artifact, file.get(), path);
  if (std::error_code ignored;
      !copied && std::filesystem::is_regular_file(std::filesystem::symlink_status(path, ignored))) {
    std::filesystem::remove(path, ignored);
  }
  SPOKE_CHECK(copied);
  return report(context, {{"artifact", encode(found.artifact)}, {"path", path}}, path);
}

}  // namespace

Result<> download(NodeClient& node, const Artifact& artifact,
                  const std::function<Result<>(const std::string& bytes)>& take) {
  Sha256 hash;
  for (std::int64_t offset = 0; offset < artifact.size;) {
    SPOKE_TRY(piece, node.call_with_retries(api::kArtifactsRead, {artifact.id, offset}));
    const std::string bytes = from_base64(piece.data).value_or("");
    if (bytes.empty()) break;
    SPOKE_CHECK(take(bytes));
    hash.add(bytes);
    offset += std::ssize(bytes);
  }
  if (hash.hex() == artifact.sha256) return {};
  return fail(Errc::unavailable, "what the hub sent does not have the artifact's hash");
}

Result<std::vector<ArtifactId>> upload(const NodeClient& node,
                                       const std::vector<std::string>& files) {
  if (files.empty()) return std::vector<ArtifactId>();
  AttachFilesParams params;
  for (const std::string& file : files) {
    if (file != "-") params.attach.push_back((std::filesystem::current_path() / file).string());
  }
  if (contains(files, "-")) {
    SPOKE_TRY(bytes, read_input(InputLimits().artifact_bytes));
    if (bytes.empty()) return fail(Errc::invalid_request, "`--attach -` found nothing on stdin");
    const bool is_diff = bytes.starts_with("diff ") || bytes.find("\n@@ -") != std::string::npos;
    params.piped = {.name = is_diff ? "stdin.patch" : "stdin.txt", .data = to_base64(bytes)};
  }
  SPOKE_TRY(result, node.call(local::kUpload, params));
  return result.artifact_ids;
}

Result<std::string> read_request(const std::string& text, const std::vector<std::string>& files) {
  const auto uses = std::ranges::count(files, "-") + (text == "-" ? 1 : 0);
  if (uses > 1) return wrong_usage("stdin can be only the text or one file");
  // It is left unread, because it may be meant for a loop around this command.
  if (uses == 0 && has_piped_input()) {
    warn("what is piped in is not sent; add `--attach -` to send it as a file");
  }
  return read_text(text);
}

void add_artifact_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  Command artifact = program.add("artifact", "List and fetch attached files").group(kTalking);
  artifact.add("list", "The files attached in a thread, or produced by a run or task")
      .option("--thread", "ID", into_id(arguments->list.thread_id), "This thread's")
      .option("--run", "ID", into_id(arguments->list.run_id), "This run's")
      .option("--task", "ID", into_id(arguments->list.task_id), "This task's")
      .action([&context, arguments] { return list(context, *arguments); });
  artifact.add("get", "Save a file here, under its own name, and print that")
      .required("ID", arguments->id, "As `spoke history` or `spoke artifact list` shows it")
      .option("--output", "FILE", into(arguments->output), "Save it as this; - is stdout")
      .action([&context, arguments] { return get(context, *arguments); });
}

}  // namespace spoke::node
