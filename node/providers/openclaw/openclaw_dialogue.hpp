#pragma once

#include "node/providers/common/dialogue.hpp"
#include "node/providers/openclaw/gateway_calls.hpp"
#include "node/providers/openclaw/openclaw_stream.hpp"

namespace spoke::node {

// One turn at a gateway, over as many sockets as it takes. It is told when time passes.
class OpenClawDialogue final : public Dialogue {
 public:
  // `name`, in lower case, names the run at the gateway, and its session if that is new.
  OpenClawDialogue(const Turn& turn, Wire& wire, GatewayLogin login, std::string name);

  // The gateway speaks first.
  void begin() override {}
  void receive(JsonView frame) override;
  bool interrupt() override;

  void on_disconnected();
  void pass_time(Duration elapsed);

  // The socket also carries other sessions' events, and a reply that holds a credential.
  bool belongs_in_raw_log(JsonView frame) const;

 private:
  enum class Stage { opening, waiting_for_session, prompted, accepted };

  bool is_prompted() const { return stage_ >= Stage::prompted; }
  bool is_ours(JsonView payload) const;

  // A refusal ends the turn; `notify` ignores the reply.
  void call(const std::string& method, Json params, std::function<void(JsonView)> on_payload);
  void notify(const std::string& method, Json params);
  void give_up(const Outcome& outcome);
  void abort_run();

  void on_connected(JsonView reply);
  void open_session();
  void create_session();
  void prompt();
  void catch_up();

  void on_event(const std::string& name, JsonView payload);
  void on_chat(JsonView payload);
  void on_waited(JsonView result);
  void on_approval(JsonView approval);
  void send_decisions();
  Outcome aborted() const;

  GatewayLogin login_;
  std::string name_;
  GatewayCalls calls_;
  OpenClawStream stream_;
  Stage stage_ = Stage::opening;
  std::string boot_;  // Changes when the gateway restarts.
  bool connected_ = false;
  bool has_begun_ = false;  // The run has had an event.
  bool interrupted_ = false;
  Duration stalled_{};
  std::map<std::string, std::optional<bool>> approvals_;  // Until the gateway has the decision.
};

}  // namespace spoke::node
