#pragma once

#include <deque>
#include <map>

#include "node/link/hub_client.hpp"
#include "node/trust/devices.hpp"
#include "shared/api/messages.hpp"

namespace spoke::node {

// Signs what this machine's owner and agents send through their node. It signs what the caller
// typed or was shown, and not what the hub says that they meant.
//
// A `speaker` is the start of a statement: empty for the owner, and for an agent its `author`,
// `chain` and `from_isolated_run`.
class Signer {
 public:
  Signer(const Devices& devices, HubClient& hub) : devices_(devices), hub_(hub) {}

  // Nothing if it has a file that did not come through this node, whose bytes are unknown here.
  Signature sign_message(Statement speaker, const SendParams& message) const;

  // For the method's `signature`. Nothing if it takes none, or if the hub is going to refuse it.
  // A command that has printed an approval adds the digest of that to the params, as `shown`.
  Async<Signature> sign_call(Statement speaker, std::optional<ActingAs> as, std::string method,
                             Json params);

  void note_upload(const ArtifactId& id, const std::string& file_digest);

  // Call with each result that goes to the owner, who may go on to approve or answer what it shows.
  void note_shown(const Json& result);

 private:
  Signature sign_request(Statement speaker, std::string_view method, const Json& params) const;
  Signature sign_tool_call(Statement speaker, const Json& params) const;
  Async<Signature> sign_edit(EditParams edit);
  Async<Signature> sign_retry(Statement speaker, RunId run, std::optional<ActingAs> as);
  Async<std::optional<std::string>> shown_as(std::string id, std::string list_method);
  void remember(const std::string& id, const std::string& digest);

  const Devices& devices_;
  HubClient& hub_;
  std::map<std::string, std::string>
      remembered_;  // Digests, by a file's, approval's or question's id.
  std::deque<std::string> oldest_first_;
};

}  // namespace spoke::node
