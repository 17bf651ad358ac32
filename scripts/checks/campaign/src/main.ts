import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Campaign, say } from "./campaign.js";
import { Checker } from "./checker/check.js";
import { Cluster } from "./cluster.js";
import { History, readHistory } from "./history.js";
import { parseOptions, type Options } from "./options.js";

/** Prints the verdict, and says whether the history is sound. */
async function judge(path: string): Promise<boolean> {
  const started = performance.now();
  const checker = new Checker();
  for await (const entry of readHistory(path)) checker.take(entry);
  const verdict = checker.finish();
  console.log(JSON.stringify(verdict, null, 2));
  const broken = Object.keys(verdict.broken);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  say(`Checked in ${seconds} s: ${broken.length ? `BROKEN: ${broken.join(", ")}` : "sound"}.`);
  return broken.length === 0;
}

async function conduct(options: Options): Promise<boolean> {
  const directory = mkdtempSync(join(tmpdir(), "spoke-campaign-"));
  const { seed, store, hubs, nodes } = options;
  say(`Campaign ${JSON.stringify({ seed, store, hubs, nodes })} in ${directory}`);
  const history = new History(join(directory, "history.jsonl"));
  const cluster = new Cluster(options, directory, history);
  process.on("exit", () => {
    history.flush();
  });
  await new Campaign(options, cluster, history).run();
  await cluster.stop();
  history.flush();
  const sound = await judge(history.path);
  if (sound && !options.keep) rmSync(directory, { recursive: true });
  else say(`The history and the logs are in ${directory}`);
  return sound;
}

// The programs are killed when this process ends, however it ends.
try {
  const options = parseOptions(process.argv.slice(2));
  process.exit((await (options.check ? judge(options.check) : conduct(options))) ? 0 : 1);
} catch (error) {
  say(`campaign: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(2);
}
