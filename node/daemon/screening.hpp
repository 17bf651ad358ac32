#pragma once

#include "node/daemon/local_caller.hpp"

// Policy decides which requests run, and with what rights. A session has its owner's rights, so
// what policy held back must not reach it by way of a tool that reads messages or tasks.
namespace spoke::node {

// Calls a hub method, and makes these changes to the messages and tasks in its result:
//
// - A request to one of this machine's agents gets its `run`, with the answer if there is one.
// - Until it is answered, a request loses its words and gets `withheld`, unless policy lets it run
//   in place, unasked and free to edit. The inbox and search leave it out.
//
// A task that would be withheld is not claimed.
Async<Json> call_screened(LocalCaller caller, std::string method, Json params);

}  // namespace spoke::node
