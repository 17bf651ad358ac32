#pragma once

#include <string>
#include <vector>

#include "node/isolation/paths.hpp"
#include "node/providers/provider.hpp"

// What a level means. Providers are set to ask before they act, and these give the answer.
namespace spoke::node {

// Ordered: of several verdicts, the last in this list stands.
enum class Verdict { allow, ask, deny };

// Paths are as the model wrote them: absolute, or from the agent's directory.
Verdict judge_read(const Turn& turn, const std::vector<std::string>& paths);
Verdict judge_edit(const Turn& turn, const std::vector<std::string>& paths);

// Commands, the network and whatever we do not know.
Verdict judge_other(const Turn& turn);

// A command line for the shell that an isolated turn has in place of bash.
Verdict judge_command(const Turn& turn, const std::string& command);

}  // namespace spoke::node
