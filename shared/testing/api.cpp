#include "shared/testing/api.hpp"

#include "shared/api/frames.hpp"
#include "shared/net/fetch.hpp"
#include "shared/testing/test_device.hpp"

namespace spoke::testing {

Result<Json> Api::attempt(const std::string& method, const Json& params) const {
  net::Fetch request{
      .url = url + "/api/" + method,
      .body = dump_json(device ? device->with_signature(*this, method, params) : params),
      .timeout = 2 * kPatience};
  if (!token.empty()) request.headers["authorization"] = "Bearer " + token;
  SPOKE_TRY(response, net::fetch(request));
  return http_result(response.status, response.body);
}

Api Api::with_device() const {
  const auto made = std::make_shared<TestDevice>();
  call("devices.register", {{"deviceId", made->id()}});
  return {url, token, made};
}

Json Api::call(const std::string& method, const Json& params) const {
  auto result = attempt(method, params);
  if (!result) result.error().message.insert(0, method + ": ");
  return must(std::move(result));
}

Json Api::send(const std::string& channel, const std::string& text) const {
  return call("messages.send", {{"channel", channel}, {"text", text}});
}

std::string Api::ask(const std::string& channel, const std::string& text) const {
  const Json runs = send(channel, text)["runs"];
  if (runs.size() != 1) throw std::runtime_error("expected one run, and got " + dump_json(runs));
  return runs[0]["id"];
}

Json Api::run(const std::string& id) const {
  return call("runs.get", {{"runId", id}})["run"];
}

Json Api::await_end(const std::string& id) const {
  Json ended = call("runs.wait", {{"runId", id}, {"timeoutMs", kPatience.count()}})["run"];
  if (!ended.contains("finishedAt"))
    throw std::runtime_error("it did not end: " + dump_json(ended));
  return ended;
}

Json Api::await_status(const std::string& id, const std::string& status) const {
  Json found;
  await("a run is " + status, [&] {
    found = run(id);
    if (found["status"] == status) return true;
    if (found.contains("finishedAt")) throw std::runtime_error("it ended: " + dump_json(found));
    return false;
  });
  return found;
}

std::vector<std::string> Api::texts(const std::string& channel) const {
  std::vector<std::string> all;
  Json cursor;
  do {
    Json page = call("messages.list", {{"channel", channel}, {"cursor", cursor}, {"limit", 1000}});
    for (const Json& message : page["messages"]) all.push_back(message["text"]);
    cursor = page["nextCursor"];
  } while (!cursor.is_null());
  return all;
}

std::vector<Json> column(const Json& list, const std::string& field) {
  std::vector<Json> values;
  for (const Json& item : list) values.push_back(item.value(field, Json()));
  return values;
}

}  // namespace spoke::testing
