import { counted } from "../checks/errors.ts";
import type { Model } from "./model.ts";

/** "4 features, 2 classes (No, Yes)". */
export function describeSchema({ features, classes }: Model): string {
  const shown = classes.slice(0, 8).join(", ") + (classes.length > 8 ? ", …" : "");
  return `${counted(features.length, "feature")}, ` +
    `${counted(classes.length, "class", "classes")} (${shown})`;
}
