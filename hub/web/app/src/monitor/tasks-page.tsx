import { SquareKanban } from "lucide-react";
import type { Task } from "spoke-client";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { useMe, useStore } from "../state/store";
import { AddButton } from "../ui/controls";
import { showDialog } from "../ui/dialogs";
import { fromNow } from "../ui/format";
import { Badge, Sentence, type Tone } from "../ui/marks";
import { Page } from "../ui/page";
import { Empty, Loaded } from "../ui/states";
import { TaskBadge, TaskDialog, createTask } from "./task-dialogs";
import { whyQueued } from "./task-wording";

const MOST_OF_A_STATUS = 100;

const LANES: { title: string; tone: Tone; statuses: Task["status"][] }[] = [
  { title: "Queued", tone: "quiet", statuses: ["queued"] },
  { title: "In progress", tone: "busy", statuses: ["running"] },
  { title: "Completed", tone: "good", statuses: ["completed"] },
  { title: "Not completed", tone: "bad", statuses: ["failed", "timed_out", "cancelled"] },
];

function fetchBoard() {
  return Promise.all(
    LANES.map(async (lane) => {
      const pages = await Promise.all(
        lane.statuses.map((status) =>
          hub.call("tasks.list", { status, order: "desc", limit: MOST_OF_A_STATUS }),
        ),
      );
      // The queue is in the order that it will be taken.
      const order = (a: Task, b: Task) =>
        a.status === "queued" ? a.priority - b.priority || a.seq - b.seq : b.seq - a.seq;
      return {
        ...lane,
        tasks: pages.flatMap((page) => page.tasks).sort(order),
        hasMore: pages.some((page) => page.nextCursor),
      };
    }),
  );
}

function Card({ task, showsStatus }: { task: Task; showsStatus: boolean }) {
  const reason = useStore((state) => whyQueued(task, state));
  return (
    <button className="task" onClick={() => showDialog(<TaskDialog task={task} />)}>
      <span className="excerpt">{task.title}</span>
      {reason && <span className="hint">{reason}</span>}
      <span className="task-foot">
        <Badge tone={task.priority === 1 ? "warn" : "quiet"}>P{task.priority}</Badge>
        <TaskBadge task={task} evenIfPlain={showsStatus} />
        <span className="hint clipped">
          {task.worker ?? task.agent ?? task.assignee ?? "Anyone"} · {fromNow(task.createdAt)}
        </span>
      </span>
    </button>
  );
}

export function TasksPage() {
  const query = useQuery(fetchBoard, "task");
  const { mayWrite } = useMe();
  return (
    <Page
      title="Tasks"
      fills
      tools={mayWrite && <AddButton label="New task" onClick={createTask} />}
    >
      <Loaded query={query}>
        {(lanes) =>
          lanes.every(({ tasks }) => tasks.length === 0) ? (
            <Empty icon={SquareKanban} title="No tasks yet">
              A task is work that lasts: give it to an agent, or leave it for a worker to claim.
            </Empty>
          ) : (
            <div className="board">
              {lanes.map(({ title, tone, statuses, tasks, hasMore }) => (
                <section key={title} className="lane" aria-label={title}>
                  <h2>
                    <span className={`dot ${tone}`} />
                    {title}{" "}
                    <span className="muted">
                      {tasks.length}
                      {hasMore && "+"}
                    </span>
                  </h2>
                  {tasks.map((task) => (
                    <Card key={task.id} task={task} showsStatus={statuses.length > 1} />
                  ))}
                  {hasMore && (
                    <p className="hint">
                      <Sentence text="These are the newest. `spoke task list` has the rest." />
                    </p>
                  )}
                </section>
              ))}
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}
