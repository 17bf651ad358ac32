#include "node/isolation/secret_files.hpp"

#include <fmt/core.h>

#include <array>

#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxEntries = 200'000;
constexpr std::size_t kMaxSecrets = 500;  // Each is a mount, for every command.

constexpr auto kHarmless = std::to_array<std::string_view>({".bin",
                                                            ".clang-format",
                                                            ".clang-tidy",
                                                            ".dockerignore",
                                                            ".editorconfig",
                                                            ".env.example",
                                                            ".eslintignore",
                                                            ".eslintrc",
                                                            ".eslintrc.js",
                                                            ".eslintrc.json",
                                                            ".gitattributes",
                                                            ".github",
                                                            ".gitignore",
                                                            ".gitkeep",
                                                            ".npmignore",
                                                            ".nvmrc",
                                                            ".nycrc",
                                                            ".pnpm",
                                                            ".prettierignore",
                                                            ".prettierrc",
                                                            ".python-version",
                                                            ".travis.yml",
                                                            ".venv"});

constexpr auto kSecretStarts =
    std::to_array<std::string_view>({".", "credentials", "id_dsa", "id_ecdsa", "id_ed25519",
                                     "id_rsa", "secret", "service-account"});

constexpr auto kSecretEnds = std::to_array<std::string_view>(
    {".env", ".jks", ".kdbx", ".key", ".keystore", ".local.md", ".p12", ".pem", ".pfx", ".ppk",
     ".tfstate", ".tfvars", ".token", "auth.json", "kubeconfig"});

Failure too_many(std::size_t limit, std::string_view what) {
  return fail(
      Errc::too_large,
      fmt::format("the agent's directory is no repository, and has over {} {}", limit, what),
      "its owner can make it one with `git init` and a commit");
}

}  // namespace

bool is_secret_name(const Path& name) {
  const std::string lower = lower_ascii(name.string());
  return !contains(kHarmless, lower) &&
         (std::ranges::any_of(kSecretStarts, [&](auto each) { return lower.starts_with(each); }) ||
          std::ranges::any_of(kSecretEnds, [&](auto each) { return lower.ends_with(each); }));
}

// A link needs no hiding: what it leads to is hidden by its own name, or is not in the sandbox.
Result<std::vector<Path>> find_secret_files(const Path& folder) {
  std::vector<Path> secrets;
  std::size_t entries = 0;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (++entries > kMaxEntries) return too_many(kMaxEntries, "files");
    if (entry->is_symlink() || !(is_secret_name(entry->path().filename()) || entry->is_other())) {
      continue;
    }
    secrets.push_back(entry->path());
    entry.disable_recursion_pending();
    if (secrets.size() > kMaxSecrets) return too_many(kMaxSecrets, "files to hide");
  }
  return secrets;
}

}  // namespace spoke::node
