#include "node/daemon/attach_files.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "node/isolation/paths.hpp"
#include "node/providers/read_rules.hpp"
#include "node/runs/upload.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

struct AttachScope {
  Path root;       // Nothing outside it can be attached.
  Path directory;  // What a relative path starts from.
  std::vector<Path> closed;
  std::vector<ReadRule> rules;
};

Result<AttachScope> scope_of(const LocalCaller& caller) {
  const Execution* const run = caller.run();
  if (const Isolation* const isolation = run ? run->isolation() : nullptr) {
    return AttachScope{isolation->root, isolation->directory,
                       isolation->is_checkout ? std::vector<Path>() : isolation->sandbox.hidden};
  }
  SPOKE_TRY(agent, caller.agent());
  if (agent.settings.directory.empty()) {
    return fail(Errc::forbidden, "this agent has no directory to attach files from");
  }
  const Path directory = real_path(agent.settings.directory);
  SPOKE_TRY(rules,
            load_read_rules(agent.settings.provider, directory, environment_of(agent.settings)));
  return AttachScope{
      directory, directory, {real_path(caller.workspace->machine().home.root())}, rules};
}

// A CLI may keep out of `.env` and its like with no rule in any file.
bool is_hidden(const Path& relative) {
  return std::ranges::any_of(
      relative, [](const Path& part) { return part != "." && part.string().starts_with('.'); });
}

UploadSource as_source(const LocalCaller& caller, const std::string& name, std::int64_t size,
                       File file) {
  const auto on_sent = [&signer = caller.workspace->signer(), name](const ArtifactId& id,
                                                                    const std::string& sha256) {
    signer.note_upload(id, file_digest(name, sha256));
  };
  const BeginUploadParams description{.name = name, .size = size};
  return {description, std::move(file), on_sent};
}

Result<UploadSource> open_source(const LocalCaller& caller, const Path& path) {
  Path real = real_path(path);
  Path base = real.parent_path();
  if (caller.as) {
    SPOKE_TRY(scope, scope_of(caller));
    base = scope.root;
    real = real_path(scope.directory / path);
    // A path that cannot be resolved keeps its `..`.
    if (!is_within(real, base) || real != real.lexically_normal() ||
        is_within_any(real, scope.closed)) {
      return fail(
          Errc::forbidden,
          "an agent can attach only files inside its own directory, and not " + path.string());
    }
    if (is_hidden(real.lexically_relative(base))) {
      return fail(Errc::forbidden,
                  "an agent cannot attach a hidden file, such as " + path.string());
    }
    for (const ReadRule& rule : scope.rules) {
      if (!covers(rule, real) && !covers(rule, (scope.directory / path).lexically_normal()))
        continue;
      return fail(
          Errc::forbidden,
          fmt::format("a rule in {} keeps this agent from reading {}", rule.source, path.string()),
          "its owner can post the file with `spoke send --attach`");
    }
  }
  SPOKE_TRY(file, open_without_links(base, real.lexically_relative(base)));
  std::error_code unknown;
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(real, unknown));
  return as_source(caller, printable_line(path.filename().string()), size, std::move(file));
}

Result<UploadSource> keep_piped(const LocalCaller& caller, const UploadParams& piped) {
  const std::string bytes = from_base64(piped.data).value_or("");
  File file(std::tmpfile());
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) < bytes.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    return file_error("write", "a temporary file");
  }
  return as_source(caller, piped.name, std::ssize(bytes), std::move(file));
}

Result<std::vector<UploadSource>> open_sources(const LocalCaller& caller,
                                               const AttachFilesParams& params) {
  if (params.attach.size() > kMostAttachments) {
    return fail(Errc::too_large, fmt::format("a message takes at most {} files", kMostAttachments));
  }
  std::vector<UploadSource> sources;
  for (const std::string& path : params.attach) {
    // The system would read only as far as a NUL, which is not the path that was checked.
    if (to_text(path) != path)
      return fail(Errc::invalid_request, "a path must be text, without NUL");
    SPOKE_TRY(source, open_source(caller, path));
    sources.push_back(std::move(source));
  }
  if (params.piped) {
    SPOKE_TRY(source, keep_piped(caller, *params.piped));
    sources.push_back(std::move(source));
  }
  return sources;
}

}  // namespace

Async<AttachedFiles> upload_files(LocalCaller caller, AttachFilesParams params) {
  SPOKE_CO_TRY(sources, open_sources(caller, params));
  SPOKE_AWAIT_RESULT(ids, upload(caller.workspace->hub(), caller.as, std::move(sources)));
  if (ids) co_return AttachedFiles{*ids};
  if (ids.error().code == Errc::unavailable) {
    ids.error().hint = "nothing was sent: a message with files cannot wait in the outbox";
  }
  co_return fail(ids.error());
}

}  // namespace spoke::node
