#include "shared/testing/repository.hpp"

#include "shared/testing/test_hub.hpp"

namespace spoke::testing {

std::string shell_in(const Path& directory, const std::string& script) {
  return output_of(run({"env", "-C", directory, "sh", "-ec", script},
                       {{"GIT_AUTHOR_NAME", "Ben"},
                        {"GIT_AUTHOR_EMAIL", "ben@example.com"},
                        {"GIT_COMMITTER_NAME", "Ben"},
                        {"GIT_COMMITTER_EMAIL", "ben@example.com"}}));
}

void commit_all(const Path& directory) {
  shell_in(directory, "git init -q; git add -A; git commit -q --allow-empty -m work");
}

}  // namespace spoke::testing
