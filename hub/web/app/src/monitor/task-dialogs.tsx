import { useCallback } from "react";
import type { Run, Task, TaskStep } from "spoke-client";
import { Markdown } from "../chat/markdown";
import { ExternalLink } from "../chat/prose";
import { ChangeView } from "../runs/change";
import { Explanation, RunBadge, StatusBadge, useRun } from "../runs/parts";
import { retryRequest } from "../runs/retry";
import { showRun } from "../runs/run-dialog";
import { deviceKey } from "../state/device";
import { allPages, hub, newKey, sentence } from "../state/hub";
import { useQuery } from "../state/query";
import { current, useMe, useStore } from "../state/store";
import { AreaField, SelectField, SteadyButton, TextField } from "../ui/controls";
import { Dialog, FormDialog, showDialog, type Submit } from "../ui/dialogs";
import { momentOf, words } from "../ui/format";
import { Sentence } from "../ui/marks";
import { Loaded } from "../ui/states";
import { whyQueued } from "./task-wording";

async function fetchUnfinished(): Promise<Task[]> {
  const pages = await Promise.all(
    (["running", "queued"] as const).map((status) =>
      hub.call("tasks.list", { status, order: "desc", limit: 100 }),
    ),
  );
  return pages.flatMap(({ tasks }) => tasks);
}

function DependencyField() {
  const tasks = useQuery(fetchUnfinished, "task").data ?? [];
  const options = tasks.map(({ id, title }): [string, string] => [id, title]);
  return (
    <SelectField label="Waits for" name="after" options={[["", "No other task"], ...options]} />
  );
}

export function createTask(): void {
  const idempotencyKey = newKey();
  const agents = current().agents.filter(({ inboxOnly }) => !inboxOnly);
  const submit: Submit = async (field) => {
    const task = {
      title: field("title"),
      body: field("body") || undefined,
      agent: field("agent") || undefined,
      priority: Number(field("priority")),
      labels: field("labels")
        .split(/[\s,]+/)
        .filter(Boolean),
      dependsOn: [field("after")].filter(Boolean),
    };
    const signature = task.agent && (await (await deviceKey())?.signTask(task));
    await hub.call("tasks.create", { ...task, idempotencyKey, signature });
  };
  showDialog(
    <FormDialog
      title="New task"
      description="Everyone in the workspace can see it."
      verb="Create task"
      submit={submit}
    >
      <TextField label="Title" name="title" required />
      <AreaField label="Description" name="body" />
      <div className="fields">
        <SelectField
          label="Agent"
          name="agent"
          options={[
            ["", "Whoever claims it"],
            ...agents.map(({ id, name }): [string, string] => [id, name]),
          ]}
        />
        <SelectField
          label="Priority"
          name="priority"
          defaultValue="3"
          options={[
            ["1", "P1, first"],
            ["2", "P2"],
            ["3", "P3"],
            ["4", "P4"],
            ["5", "P5, last"],
          ]}
        />
      </div>
      <div className="fields">
        <DependencyField />
        <TextField label="Labels" name="labels" />
      </div>
    </FormDialog>,
  );
}

async function retry({ id: taskId, maxAttempts }: Task, timeline: TaskStep[]): Promise<void> {
  // A task that has had no run has used nothing of what its own signature allows.
  const runId = timeline.findLast((step) => step.runId)?.runId;
  const run = runId ? (await hub.call("runs.get", { runId })).run : undefined;
  const send = (signature?: string) => hub.call("tasks.retry", { taskId, signature });
  await (run ? retryRequest(run.messageId, send, maxAttempts) : send());
}

/** A completed task shows as its run does, which may have had calls denied. */
export function TaskBadge({
  task: { status, runId },
  evenIfPlain,
}: {
  task: Task;
  evenIfPlain: boolean;
}) {
  const run = useRun(status === "completed" ? runId : undefined);
  if (run?.status === status && run.deniedCalls > 0) return <RunBadge run={run} />;
  return evenIfPlain && <StatusBadge status={status} />;
}

function Dependency({ taskId }: { taskId: string }) {
  const task = useQuery(
    useCallback(async () => (await hub.call("tasks.get", { taskId, limit: 1 })).task, [taskId]),
    "task",
  ).data;
  return (
    task && (
      <p className="run-line">
        <TaskBadge task={task} evenIfPlain />
        <button className="text-button" onClick={() => showDialog(<TaskDialog task={task} />)}>
          {task.title}
        </button>
      </p>
    )
  );
}

function TaskDetail({ task, timeline, run }: { task: Task; timeline: TaskStep[]; run?: Run }) {
  const { id: taskId, status, runId, links } = task;
  const { id, isAdmin, mayWrite } = useMe();
  const ownerId = useStore(
    (state) => state.agents.find(({ name }) => name === task.agent)?.ownerId,
  );
  const manages = mayWrite && (isAdmin || [task.creatorId, task.assigneeId, ownerId].includes(id));
  const reason = useStore((state) => whyQueued(task, state));
  const isOpen = status === "queued" || status === "running";
  const facts = {
    Priority: `P${task.priority}`,
    "Made by": task.creator,
    For: task.agent ?? task.assignee,
    Worker: task.worker,
    Attempts: `${task.attempts} of ${task.maxAttempts}`,
    Labels: task.labels.join(", "),
    Branch: links.branch,
    "Pull request": links.pullRequest,
    Ticket: links.ticket,
  };
  return (
    <>
      <div className="run-line">
        {run?.status === status ? <RunBadge run={run} /> : <StatusBadge status={status} />}
        {manages && isOpen && (
          <SteadyButton className="small" action={() => hub.call("tasks.cancel", { taskId })}>
            Cancel task
          </SteadyButton>
        )}
        {manages && !isOpen && status !== "completed" && (
          <SteadyButton className="small" action={() => retry(task, timeline)}>
            Retry
          </SteadyButton>
        )}
        {runId && (
          <button className="text-button" onClick={() => showRun(runId)}>
            Show the run
          </button>
        )}
      </div>
      {task.error && (
        <p className="notice bad">
          <Sentence text={sentence(task.error.message)} />
        </p>
      )}
      {run && !run.finishedAt && run.status !== "running" ? (
        <p>
          <RunBadge run={run} /> <Explanation run={run} />
        </p>
      ) : (
        reason && <p className={`notice ${task.heldBy ? "bad" : "quiet"}`}>{reason}</p>
      )}
      {task.body && <Markdown text={task.body} />}
      {task.dependsOn.length > 0 && (
        <section aria-label="Depends on">
          <h3>Depends on</h3>
          {task.dependsOn.map((each) => (
            <Dependency key={each} taskId={each} />
          ))}
        </section>
      )}
      {run?.finishedAt && run.text && (
        <section aria-label="Answer">
          <h3>Answer</h3>
          <Markdown text={run.text} />
        </section>
      )}
      {run && <ChangeView run={run} onOpen={() => showRun(run.id)} />}
      <dl className="facts">
        {Object.entries(facts).flatMap(([name, value]) =>
          value
            ? [
                <dt key={name}>{name}</dt>,
                <dd key={`${name} is`}>
                  <ExternalLink href={value}>{value}</ExternalLink>
                </dd>,
              ]
            : [],
        )}
      </dl>
      <ol className="task-steps" aria-label="Timeline">
        {timeline.map(({ seq, at, event, by, note }) => (
          <li key={seq}>
            <p>
              <strong>{words(event)}</strong>
              {by && ` by ${by}`} <time className="hint">{momentOf(at)}</time>
            </p>
            {note && <p className="muted">{note}</p>}
          </li>
        ))}
      </ol>
    </>
  );
}

export function TaskDialog({ task: { id: taskId, title } }: { task: Task }) {
  const fetchTask = useCallback(async () => {
    const pages = await allPages("tasks.get", { taskId });
    return { ...pages.at(-1), timeline: pages.flatMap((page) => page.timeline) };
  }, [taskId]);
  const query = useQuery(fetchTask, "task", "run", "approval", "change", "stop", "node");
  return (
    <Dialog title={title} kind="wide">
      <Loaded query={query}>
        {({ task, timeline, run }) =>
          task && <TaskDetail task={task} timeline={timeline} run={run} />
        }
      </Loaded>
    </Dialog>
  );
}
