import { BellRing } from "lucide-react";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { ActionButton, CopyLine } from "../ui/controls";
import { Dialog, confirmThen, showDialog } from "../ui/dialogs";
import { Row } from "../ui/page";
import { QrCode } from "../ui/qr-code";

const fetchSettings = () => hub.call("notifications.get", {});

async function showTopic(): Promise<void> {
  const { phoneUrl = "" } = await hub.call("notifications.set", { phone: true });
  showDialog(
    <Dialog
      title="Notifications on your phone"
      description="Scan this, or subscribe to the topic in the ntfy app. Whoever knows it gets your notifications."
    >
      <QrCode text={phoneUrl} label="QR code of the topic" />
      <CopyLine text={phoneUrl} what="topic" />
      <p className="hint">
        That server sees who needs you and the hub's address, but nothing that anyone wrote.
      </p>
      <ActionButton action={() => hub.call("notifications.test", {})}>Send a test</ActionButton>
    </Dialog>,
  );
}

function turnOff(): void {
  confirmThen(
    "Turn off phone notifications?",
    "The topic is forgotten. To turn them on again, you subscribe to a new one.",
    "Turn off",
    () => hub.call("notifications.set", { phone: false }),
  );
}

export function PhoneNotifications() {
  const isOn = useQuery(fetchSettings, "notifications").data?.phoneUrl !== undefined;
  return (
    <Row
      lead={<BellRing />}
      title="Phone notifications"
      detail="For approvals, questions, mentions and the end of a long run, through ntfy."
    >
      <ActionButton action={showTopic}>{isOn ? "Show the topic" : "Set up"}</ActionButton>
      {isOn && (
        <button className="button" onClick={turnOff}>
          Turn off
        </button>
      )}
    </Row>
  );
}
