#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>

#include "shared/base/json.hpp"
#include "shared/testing/expect.hpp"

namespace spoke::testing {

class TestDevice;

// A hub's HTTP API, as an outside program with one credential sees it.
struct Api {
  std::string url;
  std::string token;
  std::shared_ptr<const TestDevice> device;  // If there is one, it signs what a browser would.

  // The same credential with a new key, which the hub lists and no node trusts yet.
  Api with_device() const;

  Result<Json> attempt(const std::string& method, const Json& params = Json::object()) const;

  // A failure ends the test.
  Json call(const std::string& method, const Json& params = Json::object()) const;

  Json send(const std::string& channel, const std::string& text) const;

  // The id of the one run that the message starts.
  std::string ask(const std::string& channel, const std::string& text) const;

  Json run(const std::string& id) const;
  Json await_end(const std::string& id) const;
  Json await_status(const std::string& id, const std::string& status) const;

  // Every page, oldest first.
  std::vector<std::string> texts(const std::string& channel) const;
};

// One field of each object in a list.
std::vector<Json> column(const Json& list, const std::string& field);

}  // namespace spoke::testing
