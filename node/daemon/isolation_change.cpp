#include "node/daemon/isolation_change.hpp"

#include <fmt/core.h>

#include "node/isolation/hosts.hpp"
#include "node/isolation/paths.hpp"
#include "node/providers/provider.hpp"
#include "shared/api/scheduling.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

Result<std::string> check_path(const std::string& path) {
  if (!path_exists(path)) return fail(Errc::not_found, "there is nothing to expose at " + path);
  if (Path(path).has_relative_path()) return path;
  return fail(Errc::invalid_request, "exposing all of the machine would be no sandbox",
              "name the directories that it needs");
}

Result<std::string> check_variable(const std::string& name) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz_0123456789";
  if (lower_ascii(name).find_first_not_of(kAllowed) == std::string::npos &&
      std::isdigit(static_cast<unsigned char>(name.front())) == 0) {
    return name;
  }
  // What follows an equals sign may be a secret.
  return fail(
      Errc::invalid_request,
      fmt::format("--env takes only the name of a variable, such as `{}`",
                  name.find('=') == std::string::npos ? "CI" : name.substr(0, name.find('='))),
      "its value is the one that the node has");
}

template <class Check>
Result<> replace(std::vector<std::string>& list, const std::vector<std::string>& given,
                 Check check) {
  if (!given.empty()) list.clear();
  for (const std::string& each : given) {
    if (each.empty()) continue;
    SPOKE_TRY(checked, check(each));
    list.push_back(checked);
  }
  return {};
}

}  // namespace

Result<> change_isolation(AgentSettings& settings, const IsolationSettings& change) {
  const auto provider = find_provider(settings.provider);
  if (change.isolate > Isolate::none &&
      (!provider || (*provider)->confinement == Confinement::impossible)) {
    return fail(Errc::invalid_request,
                "this agent does not run on this node, so it cannot be isolated");
  }
  if (change.parallel && (change.parallel < 1 || change.parallel > kMostParallel)) {
    return fail(Errc::invalid_request,
                fmt::format("--parallel must be from 1 to {}", kMostParallel));
  }
  IsolationSettings next = settings.isolation.value_or(IsolationSettings{});
  if (change.isolate) next.isolate = change.isolate;
  if (change.parallel) next.parallel = change.parallel;
  if (change.setup) next.setup = change.setup->empty() ? std::nullopt : change.setup;
  SPOKE_CHECK(replace(next.expose, change.expose, check_path));
  SPOKE_CHECK(replace(next.allow_hosts, change.allow_hosts, parse_host_pattern));
  SPOKE_CHECK(replace(next.env, change.env, check_variable));
  settings.isolation = std::move(next);
  return {};
}

}  // namespace spoke::node
