#include "node/runs/attachments.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>

#include "shared/api/catalogue.hpp"
#include "shared/base/romanise.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/crypto/signature.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {

namespace fs = std::filesystem;

std::vector<Artifact> with_patches(std::vector<Artifact> artifacts,
                                   const std::vector<EarlierWork>& earlier) {
  for (const EarlierWork& work : earlier) {
    if (work.patch) artifacts.emplace_back(*work.patch).name = "change-by-" + work.by + ".patch";
  }
  return artifacts;
}

std::vector<Path> patch_files(const std::vector<Artifact>& all,
                              const std::vector<EarlierWork>& earlier, const Path& directory) {
  const auto names = file_names(all);
  std::vector<Path> files;
  for (auto each = names.end() - std::ssize(with_patches({}, earlier)); each != names.end();
       ++each) {
    files.push_back(directory / *each);
  }
  return files;
}

std::vector<std::string> file_names(const std::vector<Artifact>& artifacts) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const Artifact& artifact : artifacts) {
    const std::string wanted = safe_file_name(artifact.name);
    std::string name = wanted;
    // Some file systems ignore case and how an accent is stored.
    for (int n = 2; !taken.insert(romanise(name)).second; ++n)
      name = fmt::format("{}-{}", n, wanted);
    names.push_back(std::move(name));
  }
  return names;
}

Attachments::~Attachments() {
  if (!directory_.empty()) remove();
}

Path Attachments::location() const {
  std::error_code error;
  const Path parent = parent_.empty() ? fs::temp_directory_path(error) : parent_;
  return error ? Path() : fs::absolute(parent / ("spoke-" + safe_file_name(run_.value)), error);
}

void Attachments::remove() {
  remove_tree(location());
}

void Attachments::fetch(const std::vector<Artifact>& artifacts,
                        std::function<void(Result<>)> done) {
  if (!artifacts.empty() && directory_.empty()) {
    if (std::error_code ignored; !parent_.empty()) fs::create_directories(parent_, ignored);
    if (const auto made = make_new_private_directory(location()); !made) return done(made);
    directory_ = location();
  }
  const auto as_signed = [](const Artifact& each) { return file_digest(each.name, each.sha256); };
  if (!artifacts_.empty() && !std::ranges::equal(artifacts, artifacts_, {}, as_signed, as_signed)) {
    return done(fail(Errc::conflict, "the hub has changed the request's files"));
  }
  artifacts_ = artifacts;
  done_ = std::move(done);
  fetch_more();
}

void Attachments::fetch_more() {
  if (fetched_ >= artifacts_.size()) return done_({});
  const auto on_piece = [this](const Result<ArtifactPiece>& piece) {
    const auto stored = store(piece);
    stored ? fetch_more() : done_(stored);
  };
  hub_.call_or_resync(api::kArtifactsRead, {artifacts_[fetched_].id, offset_},
                      lifetime_.guard(on_piece), ActingAs{run_});
}

Result<> Attachments::store(const Result<ArtifactPiece>& piece) {
  SPOKE_CHECK(piece);
  const std::string bytes = from_base64(piece->data).value_or("");
  const Path path = directory_ / file_names(artifacts_)[fetched_];
  std::ofstream file(path, std::ios::binary | std::ios::app);
  if (!(file << bytes << std::flush)) return file_error("write", path);
  offset_ += std::ssize(bytes);
  hash_.add(bytes);
  if (offset_ >= artifacts_[fetched_].size) {
    if (std::exchange(hash_, {}).hex() != artifacts_[fetched_].sha256) {
      return fail(Errc::conflict,
                  "the hub sent other bytes than those of " + path.filename().string());
    }
    ++fetched_;
    offset_ = 0;
  } else if (bytes.empty()) {
    return fail(Errc::unavailable, "the hub sent only a part of " + path.filename().string());
  }
  return {};
}

}  // namespace spoke::node
