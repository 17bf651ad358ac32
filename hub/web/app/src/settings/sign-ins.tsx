import { Globe } from "lucide-react";
import type { Session } from "spoke-client";
import { hub, listAll } from "../state/hub";
import { useQuery } from "../state/query";
import { confirmThen } from "../ui/dialogs";
import { fromNow } from "../ui/format";
import { Badge } from "../ui/marks";
import { Row, Section } from "../ui/page";
import { LoadedRows } from "../ui/states";

const fetchSessions = () => listAll("sessions.list", "sessions", {});

function endOne({ id, label }: Session): void {
  confirmThen(
    `End the sign-in of ${label ?? "that browser"}?`,
    "It is signed out at once, its key is revoked, and the links that it made stop working.",
    "End sign-in",
    () => hub.call("sessions.revoke", { sessionId: id }),
  );
}

function endOthers(): void {
  confirmThen(
    "End all other sign-ins?",
    "Only this browser stays signed in. The others' keys are revoked, and your unused sign-in links stop working. Your machines stay connected.",
    "End them",
    () => hub.call("sessions.revoke", { all: true }),
  );
}

export function SignIns() {
  const query = useQuery(fetchSessions, "session", "invite");
  return (
    <Section
      title="Sign-ins"
      about="Where you are signed in. End any that you do not know, or have lost."
      tools={
        query.data?.some(({ current }) => !current) && (
          <button className="button" onClick={endOthers}>
            End all others
          </button>
        )
      }
    >
      <LoadedRows
        query={query}
        row={(session) => (
          <Row
            lead={<Globe />}
            title={session.label ?? "A browser or program"}
            detail={`Signed in ${fromNow(session.createdAt)}${session.node ? ` · came from ${session.node}` : ""}`}
          >
            {session.current ? (
              <Badge tone="good">This browser</Badge>
            ) : (
              <button className="button small" onClick={() => endOne(session)}>
                End
              </button>
            )}
          </Row>
        )}
      />
    </Section>
  );
}
