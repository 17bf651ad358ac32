#pragma once

#include "hub/store/tx.hpp"

namespace spoke::hub {

struct Principal : Author {
  Role role = Role::viewer;
  TimePoint created_at;
};
BOOST_DESCRIBE_STRUCT(Principal, (Author), (role, created_at))

inline Member as_member(const Principal& person) {
  return {person.id, person.name, person.role, person.created_at};
}

// Its id begins with the name of its kind, unless it is given another prefix.
Principal insert_principal(Tx& tx, PrincipalKind kind, std::string_view name, Role role,
                           std::optional<std::string_view> id_prefix = std::nullopt);

// Among those not retired.
std::optional<Principal> principal_by_id(ReadTx& tx, const PrincipalId& id);
std::optional<Principal> principal_by_name(ReadTx& tx, std::string_view handle);
std::vector<std::string> all_handles(ReadTx& tx);
void scan_members(ReadTx& tx, const std::string& after_name, const Visit<Principal>& visit);
std::int64_t count_admins(ReadTx& tx);
std::int64_t count_removed_members(ReadTx& tx);

// The latest agent that had this handle or id, and has it no longer.
std::optional<Principal> former_agent(ReadTx& tx, std::string_view name);

void rename_principal(Tx& tx, const PrincipalId& id, const std::string& handle);
void set_role(Tx& tx, const PrincipalId& id, Role role);
void retire_principal(Tx& tx, const PrincipalId& id);

// How far someone has read their inbox: what is addressed to them, and the rest.
struct InboxPosition {
  Seq direct = 0;
  Seq other = 0;
};
BOOST_DESCRIBE_STRUCT(InboxPosition, (), (direct, other))

InboxPosition load_inbox_position(ReadTx& tx, const PrincipalId& id);
void save_inbox_position(Tx& tx, const PrincipalId& id, const InboxPosition& position);

}  // namespace spoke::hub
