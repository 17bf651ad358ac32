import { Workflow } from "lucide-react";
import { Suspense, lazy, useMemo, useState } from "react";
import { readRecentRuns } from "../state/pages";
import { useQuery } from "../state/query";
import { RECENT_RUNS } from "../state/reduce";
import { useStore } from "../state/store";
import { Segments } from "../ui/controls";
import { Page } from "../ui/page";
import { Empty, Loaded, Skeleton } from "../ui/states";

const Graph = lazy(() => import("./graph"));

const MOST_RUNS = 100;

const fetchRuns = () => readRecentRuns().then(() => true);

export function MonitorPage() {
  const query = useQuery(fetchRuns);
  const [scope, setScope] = useState<"recent" | "active">("recent");
  const known = useStore((state) => state.runs);
  const runs = useMemo(
    () =>
      Object.values(known)
        .sort((a, b) => b.seq - a.seq)
        .filter((run, index) => !run.finishedAt || (scope === "recent" && index < RECENT_RUNS))
        .slice(0, MOST_RUNS)
        .reverse(),
    [known, scope],
  );
  return (
    <Page
      title="Monitor"
      fills
      tools={
        <Segments
          label="Runs to show"
          value={scope}
          onChange={setScope}
          options={{ recent: "Recent", active: "Active" }}
        />
      }
    >
      <Loaded query={query}>
        {() =>
          runs.length === 0 ? (
            <Empty
              icon={Workflow}
              title={scope === "active" ? "No agent is at work" : "No runs yet"}
            >
              Mention an agent, and its run appears here with each tool and command as it happens.
            </Empty>
          ) : (
            <Suspense fallback={<Skeleton />}>
              <Graph runs={runs} />
            </Suspense>
          )
        }
      </Loaded>
    </Page>
  );
}
