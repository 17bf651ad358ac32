#include "node/trust/verifier.hpp"

#include <fmt/core.h>

#include <set>

#include "shared/api/mentions.hpp"
#include "shared/base/handle.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"
#include "shared/crypto/secret.hpp"

namespace spoke::node {
namespace {

// Together they are less than the time for which the journal remembers that a run has begun.
constexpr Duration kOldestSignature = std::chrono::days(28);
constexpr Duration kFastestClock = std::chrono::days(1);

constexpr const char* kHowToSign =
    "send it with a `spoke` of this release, or from a browser that `spoke open` has signed in";

bool is_recent(const Statement& statement) {
  const TimePoint now = current_time();
  return statement.at > now - kOldestSignature && statement.at < now + kFastestClock;
}

bool covers(const Statement& statement, const Message& message) {
  std::vector<std::string> files;
  files.reserve(message.artifacts.size());
  for (const Artifact& file : message.artifacts)
    files.push_back(file_digest(file.name, file.sha256));
  return statement.act <= Act::correction && statement.text == digest(message.text) &&
         statement.files == files && !message.forwarded_from;
}

std::vector<SignerId> signers_of(const Signed& statement) {
  std::vector<SignerId> signers = statement.chain;
  signers.push_back(statement.device.value);
  return signers;
}

// A name that the agent has got since cannot have meant it.
bool names(std::string_view handle, const LocalAgent& agent, const Statement& statement) {
  handle = trim(handle, " @");
  return handle == agent.id.value ||
         (lower_ascii(handle) == agent.name && agent.settings.named_at <= statement.at);
}

// The hub has rules of its own for who is woken. These say whom the signer can have meant.
bool asks(const Statement& statement, const std::string& text, const LocalAgent& agent) {
  if (statement.agent && names(*statement.agent, agent, statement)) return true;
  if (statement.act != Act::message && statement.act != Act::reply) return false;
  const bool is_mentioned =
      std::ranges::any_of(find_mentions(text), [&](const std::string& handle) {
        return names(handle == kEveryone && !statement.author ? agent.name : handle, agent,
                     statement);
      });
  const std::string channel(trim(statement.channel.value_or("")));
  if (!channel.starts_with('@') && channel.find('+') == std::string::npos) return is_mentioned;
  const auto is_agent = [&](const std::string& party) { return names(party, agent, statement); };
  return std::ranges::any_of(split(channel, "+"), is_agent) &&
         (statement.act == Act::message || is_mentioned);
}

// Whether it is a reply that is addressed to nobody in particular.
bool is_for_its_thread(const Statement& statement, const std::string& text) {
  const auto words = split(text, " ");
  return statement.act == Act::message && statement.thread_id && !statement.agent &&
         (words.empty() || find_mentions(words.front()).empty());
}

// Those that these devices have vouched for, and so on.
std::vector<DeviceId> vouched_for_by(std::vector<DeviceId> reached,
                                     const std::vector<Device>& listed) {
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto voucher = std::ranges::find(listed, reached[next], &Device::id);
    if (voucher == listed.end() || voucher->revoked) continue;
    for (const std::string& vouch : voucher->vouches) {
      const auto opened = open_signature(vouch);
      if (!opened || opened->act != Act::vouch || opened->device != voucher->id) continue;
      const auto device =
          std::ranges::find(listed, DeviceId{opened->subject.value_or("")}, &Device::id);
      if (device != listed.end() && !device->revoked && !contains(reached, device->id))
        reached.push_back(device->id);
    }
  }
  return reached;
}

Failure because(std::string why, std::string fix) {
  return fail(Errc::forbidden, std::move(why), std::move(fix));
}

std::string explain(const Error& error) {
  return fmt::format("The agent's machine cannot verify who sent this: {}. To mend that, {}.",
                     error.message, error.hint.value_or(""));
}

}  // namespace

struct Verifier::Thread {
  std::string first_nonce;         // Of its first message, which may be the request.
  std::vector<Message> by_owner;   // With names that the hub did not choose, and each only once.
  std::vector<Message> by_anyone;  // Only those that the owner has signed have the owner's name.
  bool has_others_words = false;
  bool has_agent = false;  // A trusted device has asked the agent in it, or the agent has spoken.
};

bool Verifier::belongs_in(const Run& run, const Signed& statement,
                          const std::string& first_nonce) const {
  const auto thread =
      statement.thread_id ? statement.thread_id : receipts_.thread_of(statement.nonce);
  return thread ? thread == run.thread_id : statement.nonce == first_nonce;
}

Verifier::Thread Verifier::read_thread(const LocalAgent& agent, const Run& run,
                                       const Evidence& evidence) const {
  const Message& first = evidence.history.empty() ? evidence.request : evidence.history.front();
  Thread thread{peek_at(first.signature).value_or(Statement{}).nonce};
  std::set<std::string> nonces;
  for (const Message& message : evidence.history) {
    Author& author = thread.by_anyone.emplace_back(message).author;
    if (handle_from(author.name, "") == devices_.owner_name()) author.name = "unverified";
    if (message.author.kind == PrincipalKind::system || message.text == kEditedSince) continue;
    const auto statement = open_signature(message.signature);
    if (!statement || !covers(*statement, message) ||
        !belongs_in(run, *statement, thread.first_nonce)) {
      thread.has_others_words = true;
      continue;
    }
    if (devices_.is_trusted_for_anyone(statement->device) &&
        (statement->author == agent.id || asks(*statement, message.text, agent))) {
      thread.has_agent = true;
    }
    if (!is_owners(*statement)) {
      thread.has_others_words = true;
    } else if (nonces.insert(statement->nonce).second) {
      if (!statement->author)
        author = {devices_.owner(), devices_.owner_name(), PrincipalKind::member};
      thread.by_owner.push_back(thread.by_anyone.back());
    }
  }
  return thread;
}

// Fills in `verified` only if all is well.
Result<> Verifier::check_request(const LocalAgent& agent, const Evidence& evidence,
                                 const Thread& thread, Verified& verified) const {
  const Run& run = verified.run;
  const auto request = open_signature(evidence.request.signature);
  if (!request) return because("it is not signed", kHowToSign);
  if (!covers(*request, evidence.request) || !belongs_in(run, *request, thread.first_nonce)) {
    return because("its text, files or thread are not those that were signed", "send it again");
  }
  // A key that is not trusted gains nothing by this, and its own earlier requests prove nothing.
  const bool follows_up = is_for_its_thread(*request, evidence.request.text) &&
                          (thread.has_agent || !devices_.is_trusted_for_anyone(request->device));
  if (request->author == agent.id ||
      !(follows_up || asks(*request, evidence.request.text, agent))) {
    if (agent.settings.named_at > request->at) {
      return because("it was signed before the agent had this name, or by a wrong clock",
                     "check the clocks and send it again");
    }
    return because("what was signed does not ask this agent", "send it again, with @" + agent.name);
  }
  std::vector<Signed> statements{*request};
  const auto is_unspent = [&](const Signed& statement) {
    return is_recent(statement) &&
           receipts_.uses(statement.nonce, agent, run.id) <
               std::min(statement.runs.value_or(1), request->runs.value_or(1));
  };
  // A request that is edited while it waits gets a new run too, with no retry.
  if (evidence.retry || !is_unspent(*request) || (run.retry_of && !evidence.request.edited_at)) {
    const auto retry = open_signature(evidence.retry);
    if (retry && retry->act == Act::retry && retry->subject == request->nonce &&
        is_unspent(*retry)) {
      statements.push_back(*retry);
    } else if (!is_recent(*request)) {
      return because("it was signed too long ago, or by a wrong clock",
                     "check the clocks and send it again");
    } else {
      return because("it is asked for again, and that is not signed", kHowToSign);
    }
  }
  for (const Signed& statement : statements) {
    std::ranges::move(signers_of(statement), std::back_inserter(verified.signers));
    verified.nonces.push_back(statement.nonce);
    verified.run.from_isolated_run = run.from_isolated_run || statement.from_isolated_run;
  }
  verified.request = request;
  return {};
}

// `run` is as the hub has it, and `checked` says whether its request is signed.
void Verifier::check_signers(const Run& run, const Result<>& checked, Verified& verified) const {
  std::vector<PrincipalId>& people = verified.run.chain_member_ids;
  for (SignerId& signer : verified.signers) {
    // A grant to one of these is the owner's choice to believe the hub that far.
    if (cannot_sign({signer})) {
      if (!contains(people, PrincipalId{signer})) people.push_back({signer});
    } else if (!verified.doubt && !person_behind(signer, verified.run)) {
      verified.doubt = checked ? how_to_trust({signer}, run) : explain(checked.error());
    }
    if (devices_.is_revoked({signer})) signer.clear();
  }
}

Verified Verifier::verify(const LocalAgent& agent, const Run& run, const Evidence& evidence) const {
  Verified verified{run};
  Run& believed = verified.run;
  believed.approved_level.reset();
  believed.approved_live = false;
  std::vector<PrincipalId>& people = believed.chain_member_ids;
  if (!contains(people, run.origin_id)) people.push_back(run.origin_id);

  const Thread thread = read_thread(agent, run, evidence);
  const auto checked = check_request(agent, evidence, thread, verified);
  if (!checked) {
    for (const PrincipalId& id : people)
      verified.signers.push_back(cannot_sign(id) ? id.value : "");
  }
  check_signers(run, checked, verified);
  if (verified.doubt) {
    people.push_back(kStranger);
    if (run.origin_id == devices_.owner()) believed.origin_id = kStranger;
  } else if (thread.has_others_words) {
    verified.doubt =
        "Its thread holds messages that no device of the agent's owner has signed, so they count "
        "as someone else's words. To work in place, ask in a new thread.";
  }
  believed.others_words = run.others_words || thread.has_others_words;
  check_task_and_earlier_work(evidence, verified);
  // Nothing comes before a request that was signed as the first of its thread.
  const bool opens_thread = verified.request && !verified.request->thread_id;
  verified.history = thread.has_others_words && !opens_thread ? thread.by_anyone : thread.by_owner;
  return verified;
}

// Any member can change a task's links, and the hub chooses the earlier work. So each counts as
// someone else's words unless it is signed: the links with the task, an answer by the owner's
// agent.
void Verifier::check_task_and_earlier_work(const Evidence& evidence, Verified& verified) const {
  Run& run = verified.run;
  const auto links = evidence.task ? signed_links(evidence.task->links) : std::nullopt;
  if (links) {
    const bool are_signed = verified.request && verified.request->subject == digest_of_all(*links);
    run.others_words = run.others_words || !are_signed;
    if (are_signed || !verified.request) run.base = evidence.task->links.branch;
  }
  for (const EarlierWork& work : evidence.earlier) {
    const auto statement = work.result ? open_signature(work.result->signature) : std::nullopt;
    const bool is_own = statement && statement->act == Act::reply &&
                        covers(*statement, *work.result) && is_owners(*statement);
    run.others_words = run.others_words || work.patch || !is_own;
  }
}

std::string Verifier::how_to_trust(const DeviceId& id, const Run& run) const {
  if (!is_well_formed(id))
    return explain(because("a request earlier in its chain is not signed", kHowToSign).value());
  if (devices_.is_revoked(id)) {
    return explain(
        because(fmt::format("the device {} is revoked", id.value), "use another").value());
  }
  const bool is_owner = run.chain_member_ids == std::vector{devices_.owner()};
  return explain(
      because(
          fmt::format("it does not know the device {}", id.value),
          is_owner
              ? fmt::format("sign in with `spoke open` there; or, only if that device is yours, "
                            "run `spoke device trust {}` there",
                            id.value)
              : fmt::format("its owner checks with the sender that this is their device, and runs "
                            "`spoke device trust {} --member NAME` there",
                            id.value))
          .value());
}

std::optional<PrincipalId> Verifier::person_behind(const SignerId& signer, const Run& run) const {
  for (const PrincipalId& person : run.chain_member_ids) {
    if (devices_.is_trusted(person, {signer})) return person;
  }
  return std::nullopt;
}

bool Verifier::is_owners(const Signed& statement) const {
  const auto is_owner = [this](const SignerId& id) {
    return devices_.is_trusted(devices_.owner(), {id});
  };
  return !statement.from_isolated_run && std::ranges::all_of(signers_of(statement), is_owner);
}

bool Verifier::is_from_asker(const Signed& statement, const Verified& verified,
                             const std::vector<Device>& listed) const {
  if (statement.author || devices_.is_revoked(statement.device)) return false;
  std::vector<DeviceId> signers;
  signers.reserve(verified.signers.size());
  for (const SignerId& signer : verified.signers) signers.push_back({signer});
  return is_owners(statement) || person_behind(statement.device.value, verified.run) ||
         contains(vouched_for_by(signers, listed), statement.device);
}

bool Verifier::is_signed_by_one_of(const Message& message,
                                   const std::vector<PrincipalId>& people) const {
  const auto statement = open_signature(message.signature);
  const Run run{.chain_member_ids = people};
  return statement && covers(*statement, message) &&
         std::ranges::all_of(signers_of(*statement), [&](const SignerId& signer) {
           return contains(people, PrincipalId{signer}) || person_behind(signer, run);
         });
}

Result<Signed> Verifier::check_approval(const Approval& asked, const Signature& signature) const {
  const auto statement = open_signature(signature);
  if (!statement || statement->act != Act::approval || statement->author ||
      !is_recent(*statement) || statement->subject != shown_digest(asked)) {
    return fail(Errc::forbidden,
                "It is asked again, because no signed approval is for exactly this.");
  }
  if (is_owners(*statement)) return *statement;
  return fail(
      Errc::forbidden,
      fmt::format("It is asked again, because the agent's machine does not trust the device {0}, "
                  "which approved it. Use `spoke approve` or `spoke open` there; or, only if that "
                  "device is yours, `spoke device trust {0}`.",
                  statement->device.value));
}

std::optional<Signed> Verifier::check_correction(const LocalAgent& agent, const Run& run,
                                                 const Message& message) const {
  auto statement = open_signature(message.signature);
  const bool is_sound = statement && statement->act == Act::correction &&
                        covers(*statement, message) && statement->thread_id == run.thread_id &&
                        asks(*statement, message.text, agent) && is_recent(*statement) &&
                        receipts_.uses(statement->nonce, agent) == 0;
  return is_sound ? statement : std::nullopt;
}

std::optional<Signed> Verifier::check_answers(const RunId& run, const QuestionText& question,
                                              const std::vector<std::string>& answers,
                                              const Signature& signature) {
  auto statement = open_signature(signature);
  const bool is_sound = statement && statement->act == Act::answer && is_recent(*statement) &&
                        statement->subject == shown_digest(run, question) &&
                        statement->text == digest_of_all(answers);
  return is_sound ? statement : std::nullopt;
}

}  // namespace spoke::node
