#include "node/cli/direct_hub.hpp"

#include <fmt/core.h>

#include "node/link/hub_address.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/crypto/base64.hpp"
#include "shared/net/fetch.hpp"

namespace spoke::node {
namespace {

constexpr Duration kHubCallTimeout = kLongestWait + std::chrono::seconds(30);
constexpr std::size_t kFingerprintBytes = 32;

Failure bad_variable(std::string_view name, const std::string& why) {
  return fail(Errc::invalid_request, fmt::format("{}: {}", name, why),
              "give it the value that `spoke key create` shows");
}

}  // namespace

Result<std::optional<DirectHub>> DirectHub::from_environment() {
  const std::string address(trim(environment_variable("SPOKE_HUB_URL").value_or("")));
  DirectHub hub;
  hub.key_ = trim(environment_variable("SPOKE_API_KEY").value_or(""));
  if (address.empty() || hub.key_.empty()) return std::nullopt;
  if (printable_line(hub.key_) != hub.key_)
    return bad_variable("SPOKE_API_KEY", "it is not one line");
  const auto url = parse_hub_url(address);
  if (!url) return bad_variable("SPOKE_HUB_URL", url.error().message);
  hub.url_ = *url;
  if (const auto hash = address.find('#'); hash != std::string::npos) {
    hub.pins_ = split(address.substr(hash + 1), ".");
  }
  for (const std::string& pin : hub.pins_) {
    if (from_base64url(pin).value_or("").size() == kFingerprintBytes) continue;
    return bad_variable("SPOKE_HUB_URL", "what follows its # is not the hub's fingerprint");
  }
  return hub;
}

Result<Json> DirectHub::post(std::string_view method, const Json& params,
                             const GiveUp& give_up) const {
  if (!std::ranges::all_of(method, [](char c) { return c == '.' || std::isalpha(c) != 0; })) {
    return fail(Errc::not_found, "there is no such method");
  }
  SPOKE_TRY(response,
            net::fetch({.url = fmt::format("{}/api/{}", url(), method),
                        .headers = {{"authorization", "Bearer " + key_},
                                    {"content-type", "application/json"}},
                        .body = dump_json(params),
                        .pins = pins_,
                        .timeout = kHubCallTimeout,
                        .give_up = give_up,
                        .any_certificate = pins_.empty() && net::is_loopback(url_.endpoint.host)}));
  return http_result(response.status, response.body);
}

Result<Json> DirectHub::upload(const AttachFilesParams& params, const GiveUp& give_up) const {
  AttachedFiles attached;
  const auto send = [&](const std::string& name, std::string_view bytes) -> Result<> {
    const BeginUploadParams file{.name = name, .size = std::ssize(bytes)};
    SPOKE_TRY(begun,
              read_result<UploadBegun>(post(api::kArtifactsBegin.name, encode(file), give_up)));
    const auto most = static_cast<std::size_t>(std::clamp(begun.piece_bytes, kKiB, kMiB));
    for (std::size_t offset = 0; offset == 0 || offset < bytes.size(); offset += most) {
      const AppendParams piece{begun.artifact_id, static_cast<std::int64_t>(offset),
                               to_base64(bytes.substr(offset, most)),
                               offset + most >= bytes.size()};
      SPOKE_CHECK(post(api::kArtifactsAppend.name, encode(piece), give_up));
    }
    attached.artifact_ids.push_back(begun.artifact_id);
    return {};
  };
  for (const std::string& path : params.attach) {
    SPOKE_TRY(bytes, read_file(path));
    SPOKE_CHECK(send(printable_line(Path(path).filename().string()), bytes));
  }
  if (params.piped)
    SPOKE_CHECK(send(params.piped->name, from_base64(params.piped->data).value_or("")));
  return encode(attached);
}

Result<Json> DirectHub::call(std::string_view method, const Json& params,
                             const GiveUp& give_up) const {
  if (method == local::kUpload.name) {
    SPOKE_TRY(files, decode<AttachFilesParams>(params));
    return upload(files, give_up);
  }
  if (method == local::kSend.name || method == local::kAsk.name) {
    SPOKE_TRY(message, decode<SendParams>(params));
    return post(api::kMessagesSend.name, encode(message), give_up);
  }
  if (!method.starts_with("local.")) return post(method, params, give_up);
  return fail(Errc::invalid_request, "this command needs a node",
              "unset SPOKE_API_KEY, so that it does not go straight to the hub");
}

}  // namespace spoke::node
