#pragma once

#include "node/trust/devices.hpp"
#include "node/trust/receipts.hpp"
#include "shared/api/runs.hpp"

namespace spoke::node {

// A run as far as signatures bear out what the hub says of it.
struct Verified {
  // Without the hub's word on approvals. If a signature is missing or not trusted, its chain has
  // kStranger too, so it gets no more than everyone else does.
  Run run;

  std::vector<SignerId> signers;
  std::optional<Signed> request;    // If its signature is sound, whoever's key made it.
  std::vector<std::string> nonces;  // That starting the run uses up.
  std::vector<Message> history;     // What a prompt may quote.
  std::optional<std::string>
      doubt;  // Why it is a stranger's, or holds others' words, with the fix.
};

// Checks what a hub hands this node against the keys that the node trusts.
class Verifier {
 public:
  Verifier(const Devices& devices, const Receipts& receipts)
      : devices_(devices), receipts_(receipts) {}

  Verified verify(const LocalAgent& agent, const Run& run, const Evidence& evidence) const;

  // The statement, if the owner has signed it for exactly this approval. The error has the fix.
  Result<Signed> check_approval(const Approval& asked, const Signature& signature) const;

  // Each gives the statement if it is sound, whoever's key made it.
  std::optional<Signed> check_correction(const LocalAgent& agent, const Run& run,
                                         const Message& message) const;
  static std::optional<Signed> check_answers(const RunId& run, const QuestionText& question,
                                             const std::vector<std::string>& answers,
                                             const Signature& signature);

  // Whether all who stand behind it are the owner's devices, and no isolated run is among them.
  bool is_owners(const Signed& statement) const;

  // Whether its signer is one of those from whose levels the run has its own, or a device that
  // one of them has vouched for in the hub's list.
  bool is_from_asker(const Signed& statement, const Verified& verified,
                     const std::vector<Device>& listed) const;

  // Whether a trusted device of one of these people has signed the message's text and files.
  bool is_signed_by_one_of(const Message& message, const std::vector<PrincipalId>& people) const;

  // The member whose key it is, among the run's people.
  std::optional<PrincipalId> person_behind(const SignerId& signer, const Run& run) const;

 private:
  struct Thread;

  Thread read_thread(const LocalAgent& agent, const Run& run, const Evidence& evidence) const;
  bool belongs_in(const Run& run, const Signed& statement, const std::string& first_nonce) const;
  Result<> check_request(const LocalAgent& agent, const Evidence& evidence, const Thread& thread,
                         Verified& verified) const;
  void check_signers(const Run& run, const Result<>& checked, Verified& verified) const;
  void check_task_and_earlier_work(const Evidence& evidence, Verified& verified) const;
  std::string how_to_trust(const DeviceId& id, const Run& run) const;

  const Devices& devices_;
  const Receipts& receipts_;
};

}  // namespace spoke::node
