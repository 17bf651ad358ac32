#include "node/runs/change_sender.hpp"

#include <fmt/format.h>

#include "node/isolation/checkout.hpp"
#include "node/isolation/paths.hpp"
#include "node/runs/isolated_run.hpp"
#include "node/runs/upload.hpp"
#include "shared/base/text.hpp"
#include "shared/os/log.hpp"

namespace spoke::node {
namespace {

constexpr Duration kRetryPause = std::chrono::seconds(5);
constexpr std::size_t kLongestProblem = kKiB;
constexpr std::size_t kMostNamedFiles = 3;

Result<Checkout::Saved> save_checkout(const ThreadFiles& files, const Environment& environment,
                                      const std::stop_token& stop) {
  SPOKE_TRY(record, read_record(files));
  if (!record) return Checkout::Saved{};
  return Checkout(files, *record, environment, stop).save();
}

std::string as_problem(const std::string& text) {
  return to_text(cut_text(text, kLongestProblem));
}

// An upload is refused for its size, and a stray build product is the usual cause.
Error naming_largest_files(Error error, const Change& change, const Path& work) {
  if (error.code != Errc::too_large) return error;
  Words files = change.files;
  std::ranges::sort(files, std::greater(), [&](const std::string& path) {
    std::error_code gone;
    const auto size = std::filesystem::file_size(work / path, gone);
    return gone || is_link(work / path) ? 0 : size;
  });
  files.resize(std::min(files.size(), kMostNamedFiles));
  error.message += fmt::format("; a follow-up can remove large files, of which the largest are {}",
                               fmt::join(files, ", "));
  return error;
}

bool is_transient(const Error& error) {
  return is_passing(error) || error.code == Errc::unauthorized;
}

void give_up(ChangeReport& report, const Error& error) {
  log::warn("the change of {} is left out: {}", report.run_id.value, error.message);
  report.change.reset();
  report.problem = as_problem(error.message);
}

}  // namespace

ChangeSender::ChangeSender(net::EventLoop& loop, Checkouts& checkouts, HubClient& hub,
                           AgentStore& agents,
                           std::function<void(const RunId&, const PrincipalId&)> on_delivered)
    : loop_(loop),
      checkouts_(checkouts),
      hub_(hub),
      agents_(agents),
      on_delivered_(std::move(on_delivered)) {}

const ThreadCheckout& ChangeSender::begin(const Run& run) {
  return owed_.try_emplace(run.id, loop_, checkouts_.begin(agents_.node(), run)).first->second.work;
}

void ChangeSender::mark_confined(const RunId& run) {
  ThreadCheckout& work = owed_.at(run).work;
  if (!std::exchange(work.confined, true)) checkouts_.save(work);
}

bool ChangeSender::is_at_work_in(const PrincipalId& agent, const ThreadId& thread) const {
  return std::ranges::any_of(owed_, [&](const auto& entry) {
    return entry.second.work.agent_id == agent && entry.second.work.thread_id == thread;
  });
}

void ChangeSender::on_attached() {
  for (const ThreadCheckout& work : checkouts_.owed(agents_.node())) {
    if (owed_.try_emplace(*work.owed_run, loop_, work).second) collect(*work.owed_run);
  }
  for (auto& [run, delivery] : owed_)
    delivery.retry.after({}, [this, &delivery] { send(delivery); });
}

void ChangeSender::collect(const RunId& run) {
  const auto found = owed_.find(run);
  if (found == owed_.end() || found->second.step != Delivery::Step::running) return;
  Delivery& delivery = found->second;
  delivery.step = Delivery::Step::saving;
  delivery.report.run_id = run;
  const auto agent = agents_.find(delivery.work.agent_id.value);

  struct Saved {
    Checkout::Saved work;
    std::int64_t cache_bytes = 0;
    std::int64_t saved_bytes = 0;
  };
  const auto saved = std::make_shared<Saved>();
  delivery.saving.start(
      [saved, run, files = checkouts_.files_of(delivery.work),
       environment = agent ? environment_of(agent->settings)
                           : current_environment()](const std::stop_token& stop) -> Result<> {
        remove_leftovers(run, files);
        const auto change = save_checkout(files, environment, stop);
        *saved = {change.value_or(Checkout::Saved{}), reclaim_tree(files.cache()),
                  reclaim_tree(files.git())};
        SPOKE_CHECK(change);
        return {};
      },
      [this, saved, &delivery](const Result<>& result) {
        delivery.report.change = saved->work.change;
        if (const Words& left_out = saved->work.left_out; !left_out.empty()) {
          delivery.report.problem =
              as_problem(fmt::format("git refuses these files: {}", fmt::join(left_out, ", ")));
        }
        if (!result) give_up(delivery.report, result.error());
        delivery.work.changed = saved->work.change || !result;
        delivery.work.unsaved = !result;
        delivery.work.cache_bytes = saved->cache_bytes;
        delivery.work.saved_bytes = saved->saved_bytes;
        delivery.step = Delivery::Step::saved;
        send(delivery);
      });
}

void ChangeSender::send(Delivery& delivery) {
  if (delivery.step != Delivery::Step::saved || !hub_.is_online()) return;
  delivery.step = Delivery::Step::sending;
  upload_and_report(delivery).then([this, &delivery](const Result<>& sent) {
    if (sent) return settle(delivery);
    delivery.step = Delivery::Step::saved;
    delivery.retry.after(kRetryPause, [this, &delivery] { send(delivery); });
  });
}

// Fails only if it is worth trying again.
Async<> ChangeSender::upload_and_report(Delivery& delivery) {
  ChangeReport& report = delivery.report;
  if (report.change) {
    const ThreadFiles files = checkouts_.files_of(delivery.work);
    SPOKE_AWAIT_RESULT(artifact, upload_patch(files.patch()));
    if (!artifact && is_transient(artifact.error())) co_return fail(artifact.error());
    if (artifact) report.change->artifact_id = *artifact;
    if (!artifact) {
      give_up(report, naming_largest_files(artifact.error(), *report.change, files.work()));
    }
  }
  SPOKE_AWAIT_RESULT(reported, hub_.call(api::kRunsReportChange, report));
  if (!reported && is_transient(reported.error())) co_return fail(reported.error());
  if (!reported) {
    log::warn("the hub refused the change of {}: {}", report.run_id.value,
              reported.error().message);
  }
  co_return {};
}

Async<ArtifactId> ChangeSender::upload_patch(Path patch) {
  auto file = open_without_links(patch.parent_path(), patch.filename());
  if (!file) co_return fail(Errc::not_found, file.error().message);
  std::error_code unknown;
  const auto size = static_cast<std::int64_t>(std::filesystem::file_size(patch, unknown));
  std::vector<UploadSource> sources;
  sources.push_back({{"change.patch", "text/x-diff", size}, std::move(*file)});
  SPOKE_AWAIT(ids, upload(hub_, std::nullopt, std::move(sources)));
  co_return ids.front();
}

void ChangeSender::settle(Delivery& delivery) {
  ThreadCheckout work = delivery.work;
  const RunId run = *std::exchange(work.owed_run, std::nullopt);
  owed_.erase(run);
  work.used_at = current_time();
  remove_tree(checkouts_.files_of(work).patch());
  checkouts_.save(work);
  on_delivered_(run, work.agent_id);
  agents_.find(work.agent_id.value) ? checkouts_.trim() : checkouts_.sweep();
}

}  // namespace spoke::node
