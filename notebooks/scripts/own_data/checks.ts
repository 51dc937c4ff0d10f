// Notebook 6: checks that stop a slip before it reaches the output folder.
import type { Table } from "bayesboost";
import { fail, positionOf } from "../../../lib/checks/errors.ts";

export function checkTarget(target: string, table: Table): void {
  positionOf(target, table.columns, "column");
}

/** A cell that fails leaves its variables as they were, and the cells below can still be run. */
export function checkUnchanged(then: object, now: object): void {
  if (JSON.stringify(then) === JSON.stringify(now)) return;
  fail(
    "Nothing was saved, because the dataset is from an earlier path, target or options. " +
      "Mend the first error above, if there is one, and run all the cells again.",
  );
}
