#include "node/state/memberships.hpp"

#include <fmt/format.h>

#include "shared/base/handle.hpp"

namespace spoke::node {
namespace {

// Two hubs may each have a `main`, so the web app writes NAME@KEY, with the start of its hub's key.
bool is_named(const Membership& membership, const std::string& name) {
  const auto at = name.find('@');
  if (at == std::string::npos) return membership.label == lower_ascii(name);
  return membership.workspace == name.substr(0, at) &&
         membership.fingerprint.starts_with(name.substr(at + 1));
}

}  // namespace

net::Pins pins_of(const Membership& membership) {
  net::Pins pins{membership.fingerprint};
  if (membership.tls_fingerprint) pins.push_back(*membership.tls_fingerprint);
  return pins;
}

std::vector<Membership> at_each_address(const Membership& membership) {
  Membership single = membership;
  single.other_urls.clear();
  std::vector all{single};
  for (const std::string& url : membership.other_urls) all.emplace_back(single).url = url;
  return all;
}

std::vector<Membership> load_memberships(sql::Database& db) {
  return db.all<Membership>(
      "SELECT node_id, label, workspace, url, fingerprint, tls_fingerprint, token, member_id, "
      "member, revoked, other_urls FROM memberships ORDER BY preference DESC");
}

Result<Membership> choose_membership(sql::Database& db, const std::optional<std::string>& label) {
  std::vector<std::string> labels;
  for (Membership& each : load_memberships(db)) {
    if (!label || is_named(each, *label)) return std::move(each);
    labels.push_back(each.label);
  }
  if (labels.empty()) return not_joined();
  return fail(Errc::not_found, fmt::format("this machine is in no workspace `{}`", *label),
              fmt::format("it is in: {}", fmt::join(labels, ", ")));
}

Failure not_joined() {
  return fail(Errc::not_found, "this machine is in no workspace yet",
              "join a hub with `spoke join LINK`, or start your own with `spoke up`");
}

Membership add_membership(sql::Database& db, Membership membership) {
  sql::Transaction transaction(db, sql::Transaction::Mode::write);
  db.run("PRAGMA defer_foreign_keys = ON");
  db.run(
      "UPDATE outbox SET node_id = $3, refusal = COALESCE(refusal, 'this machine was revoked') "
      "WHERE node_id IN "
      "(SELECT node_id FROM memberships WHERE revoked = 1 AND fingerprint = $1 AND workspace = $2)",
      membership.fingerprint, membership.workspace, membership.node_id);
  db.run("DELETE FROM memberships WHERE revoked = 1 AND fingerprint = $1 AND workspace = $2",
         membership.fingerprint, membership.workspace);
  const std::string name = handle_from(membership.workspace, "workspace");
  membership.label = name;
  for (int number = 2; db.one<int>("SELECT 1 FROM memberships WHERE label = $1 AND node_id <> $2",
                                   membership.label, membership.node_id);
       ++number) {
    membership.label = numbered_handle(name, number);
  }
  db.run(
      "INSERT INTO memberships (node_id, label, workspace, url, fingerprint, tls_fingerprint, "
      "token, member_id, member, revoked, preference) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, 0) "
      "ON CONFLICT (node_id) DO UPDATE SET label = $2, url = $4, token = $7 WHERE fingerprint = $5",
      membership.node_id, membership.label, membership.workspace, membership.url,
      membership.fingerprint, membership.tls_fingerprint, membership.token, membership.member_id,
      membership.member);
  make_default(db, membership.node_id);
  transaction.commit();
  return membership;
}

void make_default(sql::Database& db, const NodeId& id) {
  db.run(
      "UPDATE memberships SET preference = (SELECT MAX(preference) + 1 FROM memberships) "
      "WHERE node_id = $1",
      id);
}

void set_hub_url(sql::Database& db, const std::string& fingerprint, const std::string& url,
                 const std::vector<std::string>& other_urls) {
  db.run("UPDATE memberships SET url = $2, other_urls = $3 WHERE fingerprint = $1", fingerprint,
         url, other_urls);
}

void set_revoked(sql::Database& db, const NodeId& id, bool revoked) {
  db.run("UPDATE memberships SET revoked = $2 WHERE node_id = $1 AND revoked <> $2", id, revoked);
}

void erase_membership(sql::Database& db, const NodeId& id) {
  db.run("DELETE FROM memberships WHERE node_id = $1", id);
}

std::string accepted_instructions(sql::Database& db, const NodeId& id) {
  return db.one<std::string>("SELECT accepted_instructions FROM memberships WHERE node_id = $1", id)
      .value_or("");
}

void accept_instructions(sql::Database& db, const NodeId& id, const std::string& digest) {
  db.run("UPDATE memberships SET accepted_instructions = $2 WHERE node_id = $1", id, digest);
}

}  // namespace spoke::node
