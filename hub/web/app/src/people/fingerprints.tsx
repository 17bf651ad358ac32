import { Globe, KeyRound, Laptop } from "lucide-react";
import { useCallback } from "react";
import type { Member } from "spoke-client";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { Dialog, showDialog } from "../ui/dialogs";
import { Row } from "../ui/page";
import { LoadedRows } from "../ui/states";

function Fingerprints({ member: { id: member, name } }: { member: Member }) {
  const fetchDevices = useCallback(async () => {
    const { devices } = await hub.call("devices.list", { member });
    return devices.filter(({ revoked }) => !revoked);
  }, [member]);
  return (
    <Dialog
      title={`Devices of ${name}`}
      description={`This is the hub's word. Before you trust a fingerprint, have ${name} confirm it to you outside Spoke.`}
    >
      <LoadedRows
        query={useQuery(fetchDevices)}
        empty={{ icon: KeyRound, title: "No devices yet" }}
        row={({ id, label, nodeId }) => (
          <Row lead={nodeId ? <Laptop /> : <Globe />} title={label} detail={<code>{id}</code>} />
        )}
      />
    </Dialog>
  );
}

export function showFingerprints(member: Member): void {
  showDialog(<Fingerprints member={member} />);
}
