#include "node/terminal/codex_daemon.hpp"

#include "node/providers/common/session_files.hpp"
#include "node/terminal/local_socket.hpp"
#include "shared/net/http_client.hpp"

namespace spoke::node {
namespace {

constexpr Duration kDaemonTimeout = std::chrono::seconds(10);

Failure daemon_is_silent() {
  return fail(Errc::unavailable, "Codex's daemon does not answer");
}

}  // namespace

void CodexDaemon::refresh() {
  const auto before = std::exchange(screens_, {});
  if (!has_open_session()) return disconnect();
  if ((socket_ || connect()) && find_screens() && socket_) return;
  disconnect();
  screens_.clear();
  for (const auto& [port, screen] : before) {
    if (is_listening(port)) screens_[port] = daemon_is_silent();
  }
}

// A daemon takes its first client's name for its own, so a terminal has to be there before us.
bool CodexDaemon::has_open_session() const {
  const auto locks = list_directory(home_ / "thread-writer-locks").value_or(std::vector<Path>());
  return std::ranges::any_of(
      locks, [](const Path& lock) { return !lock.filename().string().starts_with('.'); });
}

Result<> CodexDaemon::connect() {
  SPOKE_TRY(stream,
            connect_to_socket(loop_, home_ / "app-server-control" / "app-server-control.sock"));
  SPOKE_TRY(url, net::parse_url("http://localhost/"));
  std::optional<Result<std::shared_ptr<net::WebSocket>>> opened;
  net::upgrade_to_websocket(
      stream, url, {}, {.batch = false},
      connection_.guard(
          [&](const Result<std::shared_ptr<net::WebSocket>>& socket) { opened = socket; }));
  loop_.run_until([&] { return opened.has_value(); }, kDaemonTimeout);
  if (!opened || !*opened) return daemon_is_silent();
  socket_ = **opened;
  socket_->start(
      {.on_message = connection_.guard([this](std::string_view text) { on_message(text); }),
       .on_closed = connection_.guard([this](const net::Closed&) { socket_.reset(); })});
  SPOKE_CHECK(call("initialize", {{"clientInfo", {{"name", "spoke"}, {"version", spoke_version()}}},
                                  {"capabilities", {{"experimentalApi", true}}}}));
  if (socket_) socket_->send(dump_json({{"method", "initialized"}}));
  return {};
}

void CodexDaemon::disconnect() {
  connection_.renew();
  if (const auto socket = std::exchange(socket_, nullptr)) socket->close({});
  loop_.poll();
  sessions_.clear();
  busy_.clear();
}

Result<Json> CodexDaemon::call(const char* method, const Json& params) {
  if (!socket_) return daemon_is_silent();
  reply_.reset();
  socket_->send(dump_json({{"id", ++last_call_}, {"method", method}, {"params", params}}));
  loop_.run_until([this] { return reply_ || !socket_; }, kDaemonTimeout);
  if (!reply_) {
    // So that the calls which follow do not each wait as long.
    if (const auto socket = std::exchange(socket_, nullptr)) socket->close({});
    return daemon_is_silent();
  }
  const JsonView reply(*reply_);
  if (reply["error"].present()) return fail(Errc::conflict, reply["error"]["message"].text());
  return reply["result"].json();
}

void CodexDaemon::on_message(std::string_view text) {
  Json json = parse_json(text).value_or(Json());
  const JsonView message(json);
  if (message["method"].present()) return on_notification(message["method"], message["params"]);
  if (message["id"].integer() == last_call_) reply_ = std::move(json);
}

// Resuming a session unloads it first, and may give it another terminal.
void CodexDaemon::on_notification(JsonView method, JsonView params) {
  if (method == "thread/started") {
    sessions_[params["thread"]["id"].text()] = {.opened = ++last_opened_, .busy_at_start = busy_};
  }
  if (method != "thread/status/changed") return;
  const std::string id = params["threadId"].text();
  const JsonView status = params["status"]["type"];
  busy_.erase(id);
  if (status == "active") busy_.insert(id);
  if (status == "notLoaded") {
    sessions_.erase(id);
  } else if (!sessions_.contains(id)) {
    sessions_[id].opened = ++last_opened_;
  }
}

Result<> CodexDaemon::find_screens() {
  SPOKE_TRY(list, call("thread/loaded/list", Json::object()));
  std::set<std::string> loaded;
  for (const JsonView id : JsonView(list)["data"].items()) loaded.insert(id.text());
  for (const std::string& id : loaded) {
    if (const Session& session = sessions_[id]; session.has_terminal && session.port == 0) {
      identify(id);
    }
  }
  std::map<std::uint16_t, std::tuple<bool, std::int64_t, std::int64_t, std::string>> latest;
  for (const auto& [id, session] : sessions_) {
    if (session.port == 0 || !loaded.contains(id)) continue;
    auto& best = latest[session.port];
    best = std::max(best, {!is_in_background(session), session.opened, session.used_at, id});
  }
  for (const auto& [port, best] : latest) {
    const auto& id = std::get<std::string>(best);
    if (!is_listening(port)) continue;
    screens_[port] = Screen{id, sessions_.at(id).directory, busy_.contains(id)};
  }
  return {};
}

// Notifications arrive during each call, and may erase any session.
void CodexDaemon::identify(const std::string& id) {
  const auto read = call("thread/read", {{"threadId", id}});
  if (!read || !sessions_.contains(id)) return;
  const JsonView thread = JsonView(*read)["thread"];
  if (thread["status"]["type"] == "active") busy_.insert(id);
  if (thread["ephemeral"].is_true() || thread["parentThreadId"].present()) {
    sessions_[id].has_terminal = false;
    return;
  }
  const auto servers =
      call("mcpServerStatus/list",
           {{"threadId", id}, {"serverName", "codex_tui"}, {"detail", "toolsAndAuthOnly"}});
  if (!servers || !sessions_.contains(id)) return;
  Session& session = sessions_[id];
  for (const JsonView server : JsonView(*servers)["data"].items()) {
    const auto url = net::parse_url(server["httpOrigin"].text());
    if (url && url->endpoint.host == "127.0.0.1") session.port = url->endpoint.port;
  }
  session.has_terminal = session.port != 0;
  session.directory = thread["cwd"].text();
  session.used_at = thread["recencyAt"].count();
}

bool CodexDaemon::is_in_background(const Session& session) const {
  return std::ranges::any_of(session.busy_at_start, [&](const std::string& id) {
    const auto other = sessions_.find(id);
    return other != sessions_.end() && other->second.port == session.port;
  });
}

}  // namespace spoke::node
