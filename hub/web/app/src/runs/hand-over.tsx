import type { Run } from "spoke-client";
import { go, hub, threadPath } from "../state/hub";
import { readList } from "../state/lists";
import { postAsReply } from "../state/outbox";
import { current, useMe, useStore } from "../state/store";
import { AreaField, SelectField } from "../ui/controls";
import { FormDialog, showDialog, type Submit } from "../ui/dialogs";

function agentsBeside({ agentId }: Run, state = current()) {
  return state.agents.filter(
    ({ id, inboxOnly, status }) => id !== agentId && !inboxOnly && status !== "archived",
  );
}

function HandOver({ run }: { run: Run }) {
  const submit: Submit = async (field) => {
    const agent = field("agent");
    const place = await hub.call("threads.handOver", { threadId: run.threadId, agent });
    await readList("channels");
    postAsReply({ ...place, text: field("text") }, agent);
    go(threadPath(place));
  };
  const isDm = current().channels.find(({ id }) => id === run.channelId)?.kind === "dm";
  return (
    <FormDialog
      title="Hand over"
      description={`The agent gets this thread and its change.${isDm ? " They are copied to your DM with it, which its owner can read." : ""}`}
      verb="Hand over"
      submit={submit}
    >
      <SelectField
        label="To"
        name="agent"
        options={agentsBeside(run).map(({ name }) => [name, name])}
      />
      <AreaField label="Request" name="text" required />
    </FormDialog>
  );
}

export function HandOverButton({ run }: { run: Run }) {
  const hasOthers = useStore((state) => agentsBeside(run, state).length > 0);
  if (!useMe().mayWrite || !hasOthers) return null;
  return (
    <button className="button small" onClick={() => showDialog(<HandOver run={run} />)}>
      Hand over
    </button>
  );
}
