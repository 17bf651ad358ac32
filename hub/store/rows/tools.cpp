#include "hub/store/rows/tools.hpp"

namespace spoke::hub {

void insert_tool_call(Tx& tx, const RunId& run, const ToolCall& call) {
  tx.run("INSERT INTO tool_calls (run_id, args, signature) VALUES ($1, $2, $3)", run, call.args,
         call.signature);
}

std::optional<ToolCall> tool_call_of(ReadTx& tx, const RunId& run) {
  return tx.one<ToolCall>("SELECT args, signature FROM tool_calls WHERE run_id = $1", run);
}

void erase_tool_args(Tx& tx, const RunId& run) {
  tx.run("UPDATE tool_calls SET args = '', signature = NULL WHERE run_id = $1", run);
}

void mark_unconfirmed(Tx& tx, const RunId& run) {
  tx.run("INSERT INTO unconfirmed_runs (run_id) VALUES ($1) ON CONFLICT DO NOTHING", run);
}

bool is_unconfirmed(ReadTx& tx, const RunId& run) {
  return tx.one<int>("SELECT 1 FROM unconfirmed_runs WHERE run_id = $1", run).has_value();
}

std::vector<std::string> denied_tools(ReadTx& tx) {
  return tx.all<std::string>("SELECT name FROM denied_tools WHERE workspace = $1 ORDER BY name",
                             tx.workspace);
}

void set_tool_denied(Tx& tx, const std::string& name, bool denied) {
  tx.run(denied
             ? "INSERT INTO denied_tools (workspace, name) VALUES ($1, $2) ON CONFLICT DO NOTHING"
             : "DELETE FROM denied_tools WHERE workspace = $1 AND name = $2",
         tx.workspace, name);
}

}  // namespace spoke::hub
