#include "hub/websocket/connections.hpp"

namespace spoke::hub {

void Connections::add(const Credential& credential, const ConnectionId& id,
                      std::shared_ptr<net::WebSocket> socket) {
  const auto connection =
      std::make_shared<Connection>(services_, credential, id, std::move(socket));
  auto& list = open_[credential.workspace];
  const auto place = list.insert(list.end(), connection.get());
  connection->start([&list, place] { list.erase(place); });
  if (closing_) connection->drain();
}

void Connections::offer(const SharedEvent& event) {
  for (Connection* connection : open_[event->workspace]) connection->offer(event);
}

std::vector<Presence> Connections::presences() const {
  std::vector<Presence> all;
  for (const auto& [workspace, list] : open_) {
    for (const Connection* connection : list) {
      if (const auto& presence = connection->presence()) all.push_back(*presence);
    }
  }
  return all;
}

void Connections::count(Census& census) const {
  for (const auto& [workspace, list] : open_) {
    for (const Connection* connection : list) {
      ++(connection->presence() ? census.nodes : census.clients);
      census.add_reader(connection->lag());
    }
  }
}

void Connections::close_all() {
  closing_ = true;
  for (const auto& [workspace, list] : open_) {
    for (Connection* connection : list) connection->drain();
  }
}

bool Connections::empty() const {
  return std::ranges::all_of(open_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace spoke::hub
