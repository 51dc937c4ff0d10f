// deno task bench [--suite=FOLDER] [--field=FOLDER] [--only=peers|scaling]: see README.md in this folder.
import { parseArgs } from "node:util";
import { min } from "simple-statistics";
import { logitBoost, Table } from "bayesboost";
import { makeSample, ROWS, writeForPeers } from "./data.ts";
import { largeJobs, smallBoostingJobs, TARGETS } from "./jobs.ts";
import { measureOtherJobs } from "./other_jobs.ts";
import { type Peer, runPeer, setUpPeers } from "./peers.ts";
import { measureScaling } from "./scaling.ts";
import { overall, runSuite } from "./suite.ts";
import { formatSeconds, type Timing } from "./timing.ts";

function checkAgreement(ours: Timing, theirs: Timing, peer: Peer): void {
  if (!ours.answer || !theirs.answer) return;
  if (ours.answer.every((p, row) => Math.abs(p - theirs.answer![row]) <= peer.tolerance)) return;
  console.error(`${ours.job}: we answer ${ours.answer}, but ${peer.name} ${theirs.answer}`);
  Deno.exitCode = 1;
}

async function race(
  peers: Peer[],
  part: string,
  folder: string,
  timings: Timing[],
): Promise<Table> {
  const byPeer: Timing[][] = [];
  for (const peer of peers) byPeer.push(await runPeer(peer, part, folder));
  return Table.from(timings.map((ours) => {
    const theirs = byPeer.map((results) => results.find(({ job }) => job === ours.job));
    theirs.forEach((timing, index) => timing && checkAgreement(ours, timing, peers[index]));
    const ratio = min(theirs.flatMap((timing) => timing?.seconds ?? [])) / ours.seconds;
    const isWorse = theirs.some((timing) => Number(timing?.logLoss) < Number(ours.logLoss));
    const describe = (timing?: Timing): string | undefined =>
      timing &&
      formatSeconds(timing.seconds) + (timing.logLoss ? `, loss ${timing.logLoss.toFixed(3)}` : "");
    return {
      job: ours.job,
      BayesBoost: describe(ours),
      ...Object.fromEntries(peers.map(({ name }, index) => [name, describe(theirs[index])])),
      ratio: Number(ratio.toFixed(1)),
      target: TARGETS[ours.job],
      met: ratio >= TARGETS[ours.job] && !isWorse ? "yes" : "NO",
    };
  }));
}

const { values: { only, ...folders } } = parseArgs({
  args: Deno.args,
  options: { suite: { type: "string" }, field: { type: "string" }, only: { type: "string" } },
});

if (only !== "scaling") {
  const peers = await setUpPeers();
  for (const classCount of [2, 5]) {
    const folder = Deno.makeTempDirSync();
    try {
      const sample = makeSample(ROWS, classCount);
      writeForPeers(folder, sample);
      const large = await Array.fromAsync(largeJobs(sample, folder));
      console.log(`\n${classCount} classes\n${await race(peers, "large", folder, large)}`);
      if (classCount < 5) continue;
      // Last, when every likelihood has been through the same loops, as in a long notebook.
      const small = await Array.fromAsync(smallBoostingJobs());
      console.log(`\nThe article's data\n${await race(peers, "small", folder, small)}`);
    } finally {
      Deno.removeSync(folder, { recursive: true });
    }
  }
  for (const [part, folder] of Object.entries(folders)) {
    const { fitting, scoring, logLoss } = overall(await runSuite(folder, logitBoost()));
    const ours = [
      { job: `logitBoost fit, ${part}`, seconds: fitting, logLoss },
      { job: `logitBoost scoring, ${part}`, seconds: scoring },
    ];
    console.log(`\n${await race(peers, part, folder, ours)}`);
  }
}
if (only !== "peers") {
  await measureOtherJobs();
  await measureScaling();
}
