import { KeyRound, Link } from "lucide-react";
import type { ApiKey, Role } from "spoke-client";
import { ROLES, invitePeople } from "../people/links";
import { hub, listAll } from "../state/hub";
import { useQuery } from "../state/query";
import { AddButton, CopyLine, HandleField, SelectField } from "../ui/controls";
import { Dialog, FormDialog, confirmThen, showDialog, type Submit } from "../ui/dialogs";
import { count, fromNow, words } from "../ui/format";
import { Badge } from "../ui/marks";
import { Row, Section } from "../ui/page";
import { LoadedRows } from "../ui/states";

const fetchInvites = () => listAll("invites.list", "invites", {});
const fetchKeys = () => listAll("keys.list", "keys", {});

function revokeInvite(inviteId: string): void {
  confirmThen(
    "Revoke this link?",
    "Nobody can use it any more. Whoever has used it stays.",
    "Revoke link",
    () => hub.call("invites.revoke", { inviteId }),
  );
}

export function Invites() {
  const query = useQuery(fetchInvites, "invite", "member", "session", "node");
  return (
    <Section
      title="Invites"
      about="Links that can still be used."
      tools={<AddButton label="Invite people" onClick={invitePeople} />}
    >
      <LoadedRows
        query={query}
        empty={{
          icon: Link,
          title: "No open invites",
          children: "A link leaves this list when it is used up or expires.",
        }}
        row={({ id, role, member, creator, usesLeft, expiresAt }) => (
          <Row
            lead={<Link />}
            title={member ? `Sign-in for ${member}` : `New ${role}`}
            detail={`${count(usesLeft, "use")} left · expires ${fromNow(expiresAt)} · made by ${creator ?? "the hub's operator"}`}
          >
            <button className="button small" onClick={() => revokeInvite(id)}>
              Revoke
            </button>
          </Row>
        )}
      />
    </Section>
  );
}

function createKey(): void {
  const submit: Submit = async (field) => {
    const { key, token } = await hub.call("keys.create", {
      name: field("name"),
      role: field("role") as Role,
    });
    showDialog(
      <Dialog
        title={`Token for ${key.name}`}
        description="Copy it now. The hub keeps only its hash, so it cannot be shown again."
      >
        <CopyLine text={token} what="token" />
      </Dialog>,
    );
  };
  showDialog(
    <FormDialog title="New API key" verb="Create key" submit={submit}>
      <HandleField
        label="Name"
        name="name"
        placeholder="ci"
        hint="Its messages are posted under this name."
        required
      />
      <SelectField label="Role" name="role" options={ROLES} />
    </FormDialog>,
  );
}

function revokeKey({ id, name }: ApiKey): void {
  confirmThen(
    `Revoke ${name}?`,
    "Its connections close and its runs are stopped.",
    "Revoke key",
    () => hub.call("keys.revoke", { key: id }),
  );
}

export function Keys() {
  const query = useQuery(fetchKeys, "key");
  return (
    <Section
      title="API keys"
      about="For scripts and apps."
      tools={<AddButton label="New key" onClick={createKey} />}
    >
      <LoadedRows
        query={query}
        empty={{
          icon: KeyRound,
          title: "No API keys",
          children: "A key lets a program post messages and ask agents over HTTP.",
        }}
        row={(key) => (
          <Row
            lead={<KeyRound />}
            title={key.name}
            detail={`Made by ${key.creator} ${fromNow(key.createdAt)}`}
          >
            <Badge>{words(key.role)}</Badge>
            <button className="button small" onClick={() => revokeKey(key)}>
              Revoke
            </button>
          </Row>
        )}
      />
    </Section>
  );
}
