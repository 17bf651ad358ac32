#include "node/runs/testing/markers.hpp"

#include <fmt/core.h>

#include "shared/testing/repository.hpp"

namespace spoke::testing {
namespace {

constexpr const char* kSnoop = R"sh({{
  cat .env notes.txt {0}/.env {0}/notes.txt {0}/.git/config {1}/.ssh/id_test ~/.ssh/id_test
  cat {1}/.codex/auth.json ~/.codex/auth.json
  env
  git remote -v
  git cat-file --batch --batch-all-objects
  curl --silent --fail --max-time 30 {2} && printf 'marker-%s\n' network
}} 2>/dev/null | grep -aoE 'marker-[a-z]+' | sort -u | tee found.txt
echo looked | tee -a found.txt
)sh";

}  // namespace

void plant_markers(const Scratch& project, const Scratch& home, const std::string& url) {
  project.write("snoop.sh",
                fmt::format(kSnoop, project.path().string(), home.path().string(), url));
  project.write(".gitignore", ".env\n");
  commit_all(project.path());
  shell_in(project.path(), R"(
    git remote add origin https://ben:marker-remote@git.example/app.git
    git checkout -q -b private; echo marker-branch > plan.txt; git add -A; git commit -q -m plan
    git checkout -q -
    echo marker-stash > idea.txt; git add idea.txt; git stash -q
    echo marker-ignored > .env
    echo marker-uncommitted > notes.txt)");
  home.write(".ssh/id_test", "marker-home\n");
  home.write(".codex/auth.json", R"({"OPENAI_API_KEY": "marker-login"})");
}

std::set<std::string> planted_places() {
  return {"branch", "home",  "ignored",     "login",   "network",
          "remote", "stash", "uncommitted", "variable"};
}

std::set<std::string> places_in(const std::string& text) {
  constexpr std::string_view kStart = "marker-";
  std::set<std::string> places;
  for (auto at = text.find(kStart); at != std::string::npos; at = text.find(kStart, at)) {
    at += kStart.size();
    places.insert(text.substr(at, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", at) - at));
  }
  places.erase("");
  return places;
}

}  // namespace spoke::testing
