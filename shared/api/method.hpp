#pragma once

#include <string_view>

#include "shared/api/capability.hpp"
#include "shared/api/limits.hpp"
#include "shared/api/records.hpp"

// How the catalogue declares a method or an event.
namespace spoke::api {

// Who may call a method, and which limits it passes.
struct Rules {
  Role role = Role::viewer;  // The lowest that may call it.
  bool open = false;         // It needs no credential.
  bool agents = false;       // Agents may call it, inside a run or not.
  bool nodes_only = false;   // It needs a node's credential.
  bool websocket = false;    // It is about the connection, so HTTP cannot call it.
  bool unmetered = false;    // The rate limit passes it: refusing it would strand a run.
  bool waits = false;        // It is a long poll.
  bool essential = false;  // It works on a full disk, because it is needed to get in or make room.
  bool people = false;     // An API key may not call it.
  // A write cannot wait. If its result has a `runId`, this method is called with that and the
  // request's `timeoutMs`, and answers in its place.
  std::string_view then;
  Capability since = 0;  // A hub with a lower capability lacks it.
};

template <class ParamsType, class ValueType, bool kChangesStore>
struct Method {
  using Params = ParamsType;
  using Value = ValueType;
  static constexpr bool kWrites = kChangesStore;

  std::string_view name;
  Rules rules;
  std::string_view help;
};

template <class Params, class Value>
using Read = Method<Params, Value, false>;

template <class Params, class Value>
using Write = Method<Params, Value, true>;

template <class PayloadType>
struct Event {
  using Payload = PayloadType;

  std::string_view name;
};

}  // namespace spoke::api
