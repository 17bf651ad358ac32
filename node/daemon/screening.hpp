#pragma once

#include "node/daemon/local_caller.hpp"

// Policy decides which requests run, and with what rights. A session has its owner's rights, so
// what policy held back must not reach it by way of a tool that reads messages or tasks.
namespace spoke::node {

// Passes the result of a hub method on to `done`, with these changes to its messages and tasks:
//
// - A request to one of this machine's agents gets its `run`, with the answer if there is one.
// - Until it is answered, a request loses its words and gets `withheld`, unless policy lets it run
//   in place, unasked and free to edit. The inbox and search leave it out.
Link::Done screened(const LocalCaller& caller, const std::string& method, Link::Done done);

}  // namespace spoke::node
