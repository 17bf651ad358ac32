import { Bell, LogOut, Smartphone, SunMoon } from "lucide-react";
import { useState } from "react";
import { signOut } from "../arrive/sign-out";
import { signInElsewhere } from "../people/links";
import { notificationsOn, setNotifications } from "../state/notify";
import { useMe, useStore } from "../state/store";
import { Segments } from "../ui/controls";
import { words } from "../ui/format";
import { Avatar } from "../ui/marks";
import { Row, Section } from "../ui/page";
import { setTheme, useTheme } from "../ui/theme";
import { attempt } from "../ui/toasts";
import { PhoneNotifications } from "./phone-notifications";

export function Preferences() {
  const { name, role } = useMe();
  const status = useStore((state) => state.status);
  const theme = useTheme();
  const [notifying, setNotifying] = useState(notificationsOn);
  const notify = (choice: string) =>
    attempt(setNotifications(choice === "on").then(() => setNotifying(notificationsOn())));
  return (
    <>
      <Section title="Preferences" about="These apply to this browser.">
        <ul className="rows wrapping">
          <li>
            <Row lead={<SunMoon />} title="Theme">
              <Segments
                label="Theme"
                value={theme}
                onChange={setTheme}
                options={{ system: "System", light: "Light", dark: "Dark" }}
              />
            </Row>
          </li>
          <li>
            <Row
              lead={<Bell />}
              title="Desktop notifications"
              detail="For mentions, direct messages, answers, questions and approvals, while you are elsewhere."
            >
              <Segments
                label="Desktop notifications"
                value={notifying ? "on" : "off"}
                onChange={notify}
                options={{ off: "Off", on: "On" }}
              />
            </Row>
          </li>
        </ul>
      </Section>
      <Section title="Account">
        <ul className="rows wrapping">
          <li>
            <Row
              lead={<Avatar name={name} kind="member" />}
              title={name}
              detail={status && `${words(role)} of ${status.workspace} · Spoke ${status.version}`}
            >
              <button className="button" onClick={signOut}>
                <LogOut /> Sign out
              </button>
            </Row>
          </li>
          <li>
            <Row
              lead={<Smartphone />}
              title="Another device"
              detail="Answer questions and approvals from your phone."
            >
              <button className="button" onClick={signInElsewhere}>
                Get a sign-in link
              </button>
            </Row>
          </li>
          <li>
            <PhoneNotifications />
          </li>
        </ul>
      </Section>
    </>
  );
}
