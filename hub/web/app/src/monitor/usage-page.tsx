import { ChartNoAxesColumn } from "lucide-react";
import { useCallback, useState } from "react";
import type { Spending } from "spoke-client";
import { listAll } from "../state/hub";
import { useQuery } from "../state/query";
import { useMe } from "../state/store";
import { Segments } from "../ui/controls";
import { dollars, shortNumber } from "../ui/format";
import { Page, Section } from "../ui/page";
import { Empty, Loaded } from "../ui/states";

function price(rows: Spending[], known: number): string {
  if (rows.every(({ costUsd }) => costUsd === null)) return "–";
  return dollars(known) + (rows.some(({ runsWithoutCost }) => runsWithoutCost) ? "+" : "");
}

function total(rows: Spending[]) {
  const sum = (of: (row: Spending) => number) => rows.reduce((sofar, row) => sofar + of(row), 0);
  return {
    runs: sum((row) => row.runs),
    input: sum((row) => row.inputTokens),
    output: sum((row) => row.outputTokens),
    cost: price(
      rows,
      sum((row) => row.costUsd ?? 0),
    ),
  };
}

// Zero means that no provider reported usage, and not that the runs were free.
const tokens = (n: number) => (n > 0 ? shortNumber(n) : "–");

function Breakdown({ usage, by }: { usage: Spending[]; by: "agent" | "origin" }) {
  const ids = usage.map((row) => row[`${by}Id`]);
  const rows = usage
    .filter((row, index) => ids.indexOf(row[`${by}Id`]) === index)
    .map((first) => {
      const id = first[`${by}Id`];
      const isFormer = by === "agent" ? first.formerAgent : first.formerOrigin;
      const name = first[by] + (isFormer ? " (former)" : "");
      return { id, name, ...total(usage.filter((row) => row[`${by}Id`] === id)) };
    })
    .sort((a, b) => b.runs - a.runs);
  return (
    <Section title={by === "agent" ? "By agent" : "By person"}>
      <div className="card">
        <table className="usage">
          <thead>
            <tr>
              <th>Name</th>
              <th>Runs</th>
              <th>Tokens in</th>
              <th>Tokens out</th>
              <th>Cost</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ id, name, runs, input, output, cost }) => (
              <tr key={id}>
                <th scope="row">
                  {name}
                  <span
                    className="bar"
                    style={{ width: `${(100 * runs) / (rows[0]?.runs ?? 1)}%` }}
                  />
                </th>
                <td>{runs}</td>
                <td>{tokens(input)}</td>
                <td>{tokens(output)}</td>
                <td>{cost}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

function Report({ usage }: { usage: Spending[] }) {
  const { isAdmin } = useMe();
  if (usage.length === 0)
    return (
      <Empty icon={ChartNoAxesColumn} title="No runs in this period">
        Runs, tokens and cost add up here, by agent and by who asked.
      </Empty>
    );
  const { runs, input, output, cost } = total(usage);
  const figures = {
    Runs: shortNumber(runs),
    "Tokens in": tokens(input),
    "Tokens out": tokens(output),
    Cost: cost,
  };
  return (
    <>
      <dl className="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name} className="card">
            <dt className="hint">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Breakdown usage={usage} by="agent" />
      <Breakdown usage={usage} by="origin" />
      <p className="hint">
        Over {isAdmin ? "all runs, those in DMs too" : "the runs that you can see"}, as their
        providers report it. A dash means that none did, and a plus that some did not.
      </p>
    </>
  );
}

export function UsagePage() {
  const [days, setDays] = useState("30");
  const fetchUsage = useCallback(
    () => listAll("usage.list", "usage", { days: Number(days) }),
    [days],
  );
  const query = useQuery(fetchUsage, "run");
  return (
    <Page
      title="Usage"
      tools={
        <Segments
          label="Period"
          value={days}
          onChange={setDays}
          options={{ "1": "Day", "7": "Week", "30": "30 days" }}
        />
      }
    >
      <Loaded query={query}>{(usage) => <Report usage={usage} />}</Loaded>
    </Page>
  );
}
