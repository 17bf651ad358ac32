#pragma once

#include "node/link/hub_client.hpp"
#include "shared/api/records.hpp"
#include "shared/crypto/content.hpp"

namespace spoke::node {

// A request's attachments as local files, for as long as its run lasts. They are in a private
// temporary directory, because providers are kept out of SPOKE_HOME and the project is not ours.
class Attachments {
 public:
  Attachments(HubClient& hub, RunId run) : hub_(hub), run_(std::move(run)) {}
  Attachments(const Attachments&) = delete;
  Attachments& operator=(const Attachments&) = delete;
  ~Attachments();

  // In place of the system's temporary directory. The caller removes them from there after a crash.
  void keep_in(Path parent) { parent_ = std::move(parent); }

  // Fails unless each has the hash that its record gives.
  // Call it again after each attach: it goes on where it was.
  void fetch(const std::vector<Artifact>& artifacts, std::function<void(Result<>)> done);

  // Empty if there are none.
  const Path& directory() const { return directory_; }

  // Also removes those that the node left when it was killed during this run.
  void remove();

 private:
  Path location() const;
  void fetch_more();
  Result<> store(const Result<ArtifactPiece>& piece);

  HubClient& hub_;
  RunId run_;
  Path parent_;
  Path directory_;
  std::vector<Artifact> artifacts_;
  std::function<void(Result<>)> done_;
  std::size_t fetched_ = 0;
  std::int64_t offset_ = 0;
  Sha256 hash_;  // Of the file up to there.
  Lifetime lifetime_;
};

// A request's own files, and after them the patches of the work that it builds on.
std::vector<Artifact> with_patches(std::vector<Artifact> artifacts,
                                   const std::vector<EarlierWork>& earlier);
std::vector<Path> patch_files(const std::vector<Artifact>& all,
                              const std::vector<EarlierWork>& earlier, const Path& directory);

// The files' names, in the same order: safe, and no two alike on any file system.
std::vector<std::string> file_names(const std::vector<Artifact>& artifacts);

}  // namespace spoke::node
