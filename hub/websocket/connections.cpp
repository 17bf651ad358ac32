#include "hub/websocket/connections.hpp"

#include "shared/os/descriptors.hpp"

namespace spoke::hub {

Connections::Connections(const Services& services)
    : services_(services),
      quota_(std::min(services.limits.connections, descriptor_limit() / 2),
             "connections for one credential", "close some, or send calls over one WebSocket"),
      gateway_(services, quota_) {}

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
  gateway_.offer(event);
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
  gateway_.count(census);
  for (const auto& [workspace, list] : open_) {
    for (const Connection* connection : list) {
      ++(connection->presence() ? census.nodes : census.clients);
      census.add_reader(connection->lag());
    }
  }
}

void Connections::close_all() {
  closing_ = true;
  gateway_.close_all();
  for (const auto& [workspace, list] : open_) {
    for (Connection* connection : list) connection->drain();
  }
}

bool Connections::empty() const {
  if (!gateway_.empty()) return false;
  return std::ranges::all_of(open_, [](const auto& entry) { return entry.second.empty(); });
}

}  // namespace spoke::hub
