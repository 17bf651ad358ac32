import { Globe, Laptop, ShieldAlert } from "lucide-react";
import { signInElsewhere } from "../people/links";
import { deviceKey, listDevices, reachedFrom, type VouchingDevice } from "../state/device";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { useMe, useStore } from "../state/store";
import { AddButton } from "../ui/controls";
import { FormDialog, showDialog, type Submit } from "../ui/dialogs";
import { fromNow } from "../ui/format";
import { Badge, Sentence } from "../ui/marks";
import { Row, Section } from "../ui/page";
import { Loaded } from "../ui/states";

interface OwnDevices {
  devices: VouchingDevice[];
  /** This browser's, if it has a key. */
  ownId?: string;
}

async function fetchDevices(): Promise<OwnDevices> {
  return { devices: await listDevices(), ownId: (await deviceKey())?.id };
}

function vouchersOf(id: string, devices: VouchingDevice[]): VouchingDevice[] {
  return devices.filter((each) => each.id !== id && each.vouchesFor.includes(id));
}

/** Two browsers may have one label, so the start of the fingerprint goes with it. */
function shortName({ label, id }: VouchingDevice): string {
  return `${label} (${id.slice(0, 4)})`;
}

function revoke(device: VouchingDevice, { devices, ownId }: OwnDevices): void {
  const vouched = reachedFrom(device.id, devices, ownId);
  const submit: Submit = async (field) => {
    for (const { id } of [device, ...vouched.filter((each) => field(each.id))])
      await hub.call("devices.revoke", { deviceId: id });
  };
  const follows = device.nodeId
    ? "It is disconnected, its agents are archived, and the other browsers that it signed in are revoked too."
    : "It is signed out at once, and the links that it made stop working.";
  showDialog(
    <FormDialog
      danger
      title={`Revoke ${device.label}?`}
      description={`Machines stop believing the key \`${device.id}\` when they hear of this. ${follows} To come back it needs a new link.`}
      verb="Revoke device"
      submit={submit}
    >
      {vouched.length > 0 && (
        <fieldset className="field take-along">
          <legend>Also revoke those that it vouched for</legend>
          <p className="hint">Tick any that you do not know. Whoever has it may have added them.</p>
          {vouched.map(({ id, label, createdAt }) => (
            <label key={id} className="tick choice">
              <input type="checkbox" name={id} />
              <span>
                {label}
                <span className="hint">
                  <code>{id}</code> · added {fromNow(createdAt)}
                </span>
              </span>
            </label>
          ))}
        </fieldset>
      )}
    </FormDialog>,
  );
}

function useProblem({ devices, ownId }: OwnDevices): string | undefined {
  const { id } = useMe();
  const hasMachine = useStore(({ nodes }) => nodes.some(({ ownerId }) => ownerId === id));
  const cost = "Its requests get only what everyone's do, and its approvals do not count.";
  if (!isSecureContext)
    return `This browser cannot sign, because the page is not on HTTPS or localhost. ${cost} Give the hub an HTTPS address, as \`spoke share\` does, then run \`spoke open\`. Until then, use \`spoke approve\`.`;
  if (!ownId)
    return `This browser cannot keep a key, because its storage is full or forbidden. ${cost} Let this site store data, then run \`spoke open\`.`;
  // Someone's only device has nobody to vouch for it, and needs nobody.
  const isAlone = !hasMachine && devices.every((each) => each.id === ownId || each.revoked);
  if (isAlone || vouchersOf(ownId, devices).length > 0) return undefined;
  return `None of your devices has vouched for this browser. ${cost} On your machine, run \`spoke open\` and use its link here, or run \`spoke device trust ${ownId}\`.`;
}

function DeviceRow({ device, own }: { device: VouchingDevice; own: OwnDevices }) {
  const { id, label, nodeId, createdAt, revoked } = device;
  const vouchers = vouchersOf(id, own.devices).map(shortName).join(", ");
  const detail = (
    <>
      <p>
        <code>{id}</code>
      </p>
      <p>
        Added {fromNow(createdAt)}
        {vouchers && ` · vouched for by ${vouchers}`}
      </p>
    </>
  );
  return (
    <Row lead={nodeId ? <Laptop /> : <Globe />} title={label} detail={detail}>
      {revoked && <Badge tone="bad">Revoked</Badge>}
      {!revoked && id === own.ownId && <Badge tone="good">This browser</Badge>}
      {!revoked && id !== own.ownId && (
        <button className="button small" onClick={() => revoke(device, own)}>
          Revoke
        </button>
      )}
    </Row>
  );
}

function DeviceList({ own }: { own: OwnDevices }) {
  const problem = useProblem(own);
  return (
    <div className="stack">
      {problem && (
        <p className="notice warn with-icon" role="status">
          <ShieldAlert />
          <span>
            <Sentence text={problem} />
          </span>
        </p>
      )}
      {own.devices.length > 0 && (
        <ul className="rows">
          {own.devices.map((device) => (
            <li key={device.id}>
              <DeviceRow device={device} own={own} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

export function Devices() {
  const query = useQuery(fetchDevices, "device");
  return (
    <Section
      title="Devices"
      about="Each signs what you ask and approve with a key of its own. A machine believes only those that it, or a device that it believes, has vouched for."
      tools={<AddButton label="Add a device" onClick={signInElsewhere} />}
    >
      <Loaded query={query}>{(own) => <DeviceList own={own} />}</Loaded>
    </Section>
  );
}
