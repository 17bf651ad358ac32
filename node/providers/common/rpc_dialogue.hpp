#pragma once

#include <map>

#include "node/providers/common/dialogue.hpp"

namespace spoke::node {

// A dialogue in JSON-RPC, where either side may make requests.
class RpcDialogue : public Dialogue {
 public:
  using Dialogue::Dialogue;

  void receive(JsonView frame) final;

 protected:
  using OnResult = std::function<void(JsonView result)>;

  void call(const std::string& method, const Json& params, OnResult on_result,
            OnResult on_failure = nullptr);
  void notify(const std::string& method, const Json& params);
  void reply(const Json& id, const Json& result);

  // False for a method that we do not serve.
  virtual bool on_request(const Json& id, const std::string& method, JsonView params) = 0;
  virtual void on_notification(const std::string& method, JsonView params) = 0;

  // A call that fails without an `on_failure` ends the turn, with this outcome.
  virtual Outcome on_error(const std::string& method, JsonView error) = 0;

 private:
  struct Call {
    std::string method;
    OnResult on_result;
    OnResult on_failure;
  };

  std::map<std::int64_t, Call> calls_;
  std::int64_t last_id_ = 0;
};

}  // namespace spoke::node
