// Rewrites a file of format version 1 as version 2. Where a default has changed, the value that the
// model was using is written into the data. The loaders then check the result like any other file.
// deno-lint-ignore-file no-explicit-any
import { BayesBoostError, fail } from "../../checks/errors.ts";
import { times } from "../../math/arrays.ts";
import { mergeMoments, NO_MOMENTS } from "../../math/moments.ts";

export function upgraded(file: any): unknown {
  if (file.version !== 1) return file;
  try {
    // Version 1 took a curly apostrophe for a letter of its own.
    const features = file.features.map((f: any) =>
      f.kind === "text" ? { ...f, apostrophes: "" } : f
    );
    return { ...file, version: 2, features, model: upgradeBody(file.model, file.classes.length) };
  } catch (error) {
    if (error instanceof BayesBoostError) throw error;
    fail("It lacks a part that format version 1 has");
  }
}

function upgradeBody(body: any, classCount: number): unknown {
  if (body.type === "logitBoost") return body;
  if (body.type === "naiveBayes") {
    const columns = body.options.columns.map(([name, likelihood]: any) => ({ name, likelihood }));
    const tallies = body.tallies.map((tally: any) => upgradeTally(tally, classCount));
    return { ...body, options: { ...body.options, columns }, tallies };
  }
  const members = body.members.map((m: any) => ({ ...m, model: upgradeBody(m.model, classCount) }));
  return { ...body, members, scale: 2 };
}

/** Version 1 had one list of sums for every likelihood, class after class. */
function upgradeTally({ likelihood, points, sums }: any, classCount: number): unknown {
  const width = sums.length / classCount;
  if (!Number.isInteger(width)) fail("A tally does not fit its classes");
  const counts = times(classCount, (label) => sums.slice(label * width, (label + 1) * width));
  const { name } = likelihood;
  if (name === "kernel" || name === "binned") return { likelihood, tally: { points, counts } };
  if (name !== "gaussian" && name !== "poisson") return { likelihood, tally: counts };

  const byClass = counts.map(([weight, mean, squares]) => ({ weight, mean, squares }));
  if (name === "poisson") return { likelihood, tally: { byClass } };
  // Its least variance was the column's, over (the class's weight + 1)².
  const whole = byClass.reduce(mergeMoments, NO_MOMENTS);
  const floors = byClass.map(({ weight }) =>
    (whole.squares / whole.weight || 0) / ((weight || whole.weight) + 1) ** 2
  );
  return { likelihood, tally: { byClass, floors } };
}
