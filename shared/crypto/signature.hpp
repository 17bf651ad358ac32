#pragma once

#include <openssl/types.h>

#include <memory>

#include "shared/api/approvals.hpp"
#include "shared/api/devices.hpp"

// What a device signs, and how. docs/protocol.md has the same for other programs.
namespace spoke {

// A `reply` is a run's answer, and an `answer` a person's to a question. A `task` is also a call of
// a tool. It and a `correction` ask only their `agent`, whoever their text mentions.
BOOST_DEFINE_ENUM_CLASS(Act, message, reply, task, correction, retry, approval, answer, vouch)

// One who stands behind a request: a device's id, an API key's id, or empty for someone unknown.
using SignerId = std::string;

// A device has one key for each workspace, so a statement need not name its workspace.
struct Statement {
  Act act = Act::message;
  TimePoint at;
  std::string nonce;
  std::optional<std::string> text;  // Its digest. For an answer, that of all the answers.

  // A retry: its request's nonce. An approval or an answer: the digest of what was shown. A vouch:
  // the other device's id.
  std::optional<std::string> subject;

  std::optional<std::string> channel;  // As its sender named it. A DM is "@" and the other party.
  std::optional<ThreadId> thread_id;
  std::optional<std::string> agent;  // Asked without a mention, by name or id.
  std::vector<std::string> files;    // From `file_digest`.
  std::optional<std::int64_t>
      runs;  // How many runs a task or a retry allows each agent. Absent, 1.

  std::optional<Level> level;  // These three are an approval's.
  std::optional<ApprovalScope> scope;
  bool live = false;

  // These three are a node's word about the agent for which it signs.
  std::optional<PrincipalId> author;
  std::vector<SignerId> chain;  // Who signed the start of its chain, and each step since.
  bool from_isolated_run = false;
};
BOOST_DESCRIBE_STRUCT(Statement, (),
                      (act, at, nonce, text, subject, channel, thread_id, agent, files, runs, level,
                       scope, live, author, chain, from_isolated_run))

struct Signed : Statement {
  DeviceId device;
};

// An ECDSA P-256 key that signs only statements.
class DeviceKey {
 public:
  explicit DeviceKey(const std::string& private_key);  // From `new_private_key`.

  const DeviceId& id() const { return id_; }

  // KEY.STATEMENT.VALUE, each in base64url. A statement without a nonce gets one, and the time.
  std::string sign(Statement statement) const;

 private:
  std::shared_ptr<EVP_PKEY> key_;
  std::string public_key_;
  DeviceId id_;
};

// Nothing, unless the key in the signature has really signed it. Whose key that is, it cannot say.
std::optional<Signed> open_signature(const Signature& signature);

// What it claims, unchecked: for passing over a signature that is of no interest.
std::optional<Statement> peek_at(const Signature& signature);

// Different lists never have the same one.
std::string digest_of_all(const std::vector<std::string>& texts);

std::string file_digest(const std::string& name, const std::string& sha256);
std::string shown_digest(const Approval& approval);
std::string shown_digest(const RunId& run, const QuestionText& question);
std::string pairing_proof(const std::string& secret, const DeviceId& new_device);

}  // namespace spoke
