// The bundled data. data/README.md gives the credit for each set, and how it was derived.
import breastCsv from "../data/breast.csv" with { type: "text" };
import diabetesCsv from "../data/diabetes.csv" with { type: "text" };
import germanCsv from "../data/german.csv" with { type: "text" };
import germanReadableCsv from "../data/german_readable.csv" with { type: "text" };
import ionosphereCsv from "../data/ionosphere.csv" with { type: "text" };
import irisCsv from "../data/iris.csv" with { type: "text" };
import messagesCsv from "../data/messages.csv" with { type: "text" };
import segmentCsv from "../data/segment.csv" with { type: "text" };
import tennisCsv from "../data/tennis.csv" with { type: "text" };
import tennisNumericCsv from "../data/tennis_numeric.csv" with { type: "text" };
import voteCsv from "../data/vote.csv" with { type: "text" };
import { type Dataset, dataset, type DatasetOptions } from "./data/dataset.ts";
import { parseCsv } from "./files/tables.ts";

const loaded = new Map<string, Dataset>();

/** The last column is the target. Datasets never change, so one copy serves every caller. */
function load(csv: string, roles: Omit<DatasetOptions, "target"> = {}): Dataset {
  if (!loaded.has(csv)) {
    const table = parseCsv(csv.replaceAll("\r\n", "\n"));
    loaded.set(csv, dataset(table, { target: table.columns.at(-1)!, ...roles }));
  }
  return loaded.get(csv)!;
}

/** PlayTennis: 14 days, 4 categorical features. */
export function tennis(): Dataset {
  return load(tennisCsv);
}

/** PlayTennis with temperature (°F) and humidity (%) as numbers. */
export function tennisNumeric(): Dataset {
  return load(tennisNumericCsv);
}

/** 150 flowers of 3 species, 4 measurements in centimetres. */
export function iris(): Dataset {
  return load(irisCsv);
}

/** 1,000 loans as the published experiment had them: 12 continuous and 12 discrete features. */
export function german(): Dataset {
  return load(germanCsv, { categorical: ["num_dependents"] });
}

/** The same 1,000 loans in their original 20 readable columns. */
export function germanReadable(): Dataset {
  return load(germanReadableCsv);
}

/** 277 breast cancer patients, 9 discrete features. */
export function breast(): Dataset {
  return load(breastCsv, { categorical: ["malignancy"] });
}

/** 60 made-up text messages, personal or spam, and whether the sender was a contact. */
export function messages(): Dataset {
  return load(messagesCsv, { text: ["body"] });
}

/** 768 diabetes tests, 8 measurements. */
export function diabetes(): Dataset {
  return load(diabetesCsv);
}

/** 351 radar returns, 34 measurements. */
export function ionosphere(): Dataset {
  return load(ionosphereCsv);
}

/** 1,500 image patches of 7 kinds, 19 strongly correlated measurements. */
export function segment(): Dataset {
  return load(segmentCsv);
}

/** 435 members of the US Congress in 1984, and 16 of their votes, with missing values. */
export function vote(): Dataset {
  return load(voteCsv);
}
