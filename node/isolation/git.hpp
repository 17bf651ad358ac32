#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "node/process/process.hpp"

namespace spoke::node {

using Words = std::vector<std::string>;

// Runs git in one directory. Calls block.
class Git {
 public:
  // In a person's own repository, with their configuration.
  static Git of_user(const Path& directory, Environment environment, std::stop_token stop = {});

  // In a repository of Spoke's. It reads no configuration but that repository's.
  static Git of_spoke(const Path& git_directory, const Environment& environment,
                      std::stop_token stop);

  Git with(const std::string& variable, const std::string& value) const;
  Git in_work_tree(const Path& directory) const;

  // What it printed. A failure quotes git's own words.
  Result<std::string> run(const Words& arguments, const std::string& input = "") const;

  // Without the line's end.
  Result<std::string> line(const Words& arguments, const std::string& input = "") const;

  // For output that `-z` has separated.
  Result<Words> list(const Words& arguments, const std::string& input = "") const;

  bool has_commit(const std::string& id) const;

 private:
  Git(Launch launch, std::stop_token stop) : launch_(std::move(launch)), stop_(std::move(stop)) {}

  Launch launch_;
  std::stop_token stop_;
};

// Makes a repository without hooks, with the kind of ids that `commit` has, in which files pass
// in and out byte for byte: no filter, line ending or encoding applies.
Result<> create_repository(const Path& git_directory, const std::string& commit,
                           const Environment& environment);

// For `--stdin` with `-z`.
std::string nul_separated(const Words& words);

struct Submodule {
  std::string path;
  std::string commit;
};

// Those that a commit or tree records.
Result<std::vector<Submodule>> submodules_in(const Git& git, const std::string& tree);

}  // namespace spoke::node
