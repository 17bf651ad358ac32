#include "node/isolation/toolchains.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

#include "node/isolation/mirror.hpp"
#include "node/isolation/paths.hpp"
#include "node/isolation/sandbox.hpp"
#include "node/isolation/secret_files.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

// Beside a `bin`.
constexpr std::array kLibraries{"lib", "lib64",  "libexec", "include",   "share",
                                "jre", "Cellar", "opt",     "pyvenv.cfg"};

// Beside a version manager's `shims`.
constexpr std::array kVersions{"bin", "installs", "libexec", "plugins", "version", "versions"};

// In the home directory: version managers, whose programs on PATH only choose another.
constexpr std::array kManagers{".asdf/installs",
                               ".asdf/plugins",
                               ".local/lib",
                               ".local/pipx/venvs",
                               ".local/share/mise/installs",
                               ".local/share/pipx/venvs",
                               ".local/share/uv/python",
                               ".local/share/uv/tools",
                               ".pyenv",
                               ".rbenv",
                               ".rustup",
                               ".sdkman/candidates",
                               ".tool-versions",
                               ".volta/tools"};

constexpr std::array kRootVariables{"DOTNET_ROOT", "GOROOT",     "JAVA_HOME",
                                    "PYENV_ROOT",  "RBENV_ROOT", "RUSTUP_HOME"};

class Collector {
 public:
  explicit Collector(const PrivatePlaces& places) : places_(places) {}

  // False if the sandbox will not have it.
  bool add(const Path& path) {
    if (!path.is_absolute() || !path_exists(path)) return false;
    const Path real = real_path(path);
    const auto is_closed = [&](const Path& closed) {
      return is_within(real, closed) || is_within(closed, real);
    };
    if (is_within(places_.home, real) || std::ranges::any_of(places_.closed, is_closed))
      return false;
    if (!is_within_any(real, system_)) paths_.insert(real);
    return true;
  }

  void add_libraries(const Path& programs) {
    const Path prefix = programs.parent_path();
    if (is_within(places_.home, prefix)) return;
    if (programs.filename() == "shims") {
      for (const char* name : kVersions) add(prefix / name);
    }
    if (programs.filename() != "bin" || prefix.filename() == ".local" ||
        prefix == real_path(places_.home / ".local") || is_in_a_project(prefix)) {
      return;
    }
    for (const char* name : kLibraries) add(prefix / name);
    // Go compiles its library from source, and a JDK reads its settings at every start.
    if (path_exists(prefix / "pkg/tool") || path_exists(prefix / "lib/modules")) add(prefix);
  }

  void add_program(const Path& program) {
    const Path real = real_path(program);
    if (is_within_any(real, system_) || !is_executable(real) || !add(real)) return;
    add_libraries(real.parent_path());
    Path above;
    for (const Path& part : real) {
      above /= part;
      if (part == "node_modules" && add(above)) return;
    }
  }

  // The outermost ones. In the set, a directory is followed by all that is in it.
  std::vector<Path> paths() const {
    std::vector<Path> outermost;
    for (const Path& path : paths_) {
      if (outermost.empty() || !is_within(path, outermost.back())) outermost.push_back(path);
    }
    return outermost;
  }

  // People keep a .env beside their scripts.
  void hide_secrets_in(const Path& directory) {
    if (is_within_any(directory, system_)) return;
    for (const Path& entry : entries_of(directory)) {
      if (is_secret_name(entry.filename()) && !is_link(entry) && !is_executable(entry)) {
        hidden_.push_back(entry);
      }
    }
  }

  const std::vector<Path>& hidden() const { return hidden_; }

 private:
  // The `lib` of another of the owner's projects is their source. Homebrew, and managers in hidden
  // directories, are repositories too.
  bool is_in_a_project(const Path& prefix) const {
    const auto repository = find_repository(prefix, places_.home);
    return repository && !repository->filename().string().starts_with('.') &&
           !path_exists(*repository / "Cellar") && !path_exists(prefix / "pyvenv.cfg");
  }

  static bool is_executable(const Path& path) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::file_status status = fs::status(path, unknown);
    return fs::is_regular_file(status) &&
           (status.permissions() & fs::perms::owner_exec) != fs::perms::none;
  }

  const PrivatePlaces& places_;
  std::vector<Path> system_ = system_paths();
  std::set<Path> paths_;
  std::vector<Path> hidden_;
};

}  // namespace

Toolchains find_toolchains(const Environment& environment, const PrivatePlaces& places) {
  Collector found(places);
  std::vector<std::string> search_path;
  const std::string separator(1, kPathSeparator);
  for (const Path entry : split(search_path_of(environment), separator)) {
    if (!found.add(entry)) continue;
    const Path directory = real_path(entry);
    search_path.push_back(directory.string());
    found.add_libraries(directory);
    found.hide_secrets_in(directory);
    if (directory == "/usr/bin" || directory == "/usr/sbin") continue;  // The system's own.
    for (const Path& program : entries_of(directory)) {
      if (is_link(program)) found.add_program(program);
    }
  }
  for (const char* manager : kManagers) found.add(places.home / manager);
  Environment variables{{"PATH", fmt::to_string(fmt::join(search_path, separator))}};
  for (const char* name : kRootVariables) {
    const auto root = environment.find(name);
    if (root != environment.end() && found.add(root->second)) {
      variables[name] = real_path(root->second).string();
    }
  }
  return {found.paths(), found.hidden(), variables};
}

std::vector<Path> installation_of(const Path& program, const PrivatePlaces& places) {
  Collector found(places);
  found.add_program(program);
  return found.paths();
}

}  // namespace spoke::node
