// The tally of categories, bins and words: each class's weight at each code.
import * as v from "valibot";
import { type Form, listOf, MOST_WEIGHT, numbers } from "../checks/saved.ts";
import { ClassMatrix } from "../engine/class_matrix.ts";
import type { Piece, Shape } from "./pieces.ts";

export function mergeCounts(pieces: Piece<ClassMatrix>[], shape: Shape): ClassMatrix {
  const merged = new ClassMatrix(shape.classCount, shape.feature.categories.length + 1);
  for (const { tally, classPlaces, categoryPlaces } of pieces) {
    tally.byClass((counts, label) => {
      const all = merged.of(classPlaces[label]);
      counts.forEach((count, code) => all[code && categoryPlaces[code - 1] + 1] += count);
    });
  }
  return merged;
}

/** A list of counts for each class. */
export function savedCounts(
  { classCount, feature }: Shape,
  codeCount: number = feature.categories.length + 1,
): Form<ClassMatrix> {
  return v.pipe(
    listOf(numbers(0, MOST_WEIGHT, codeCount), classCount),
    v.transform((lists) => {
      const counts = new ClassMatrix(classCount, codeCount);
      lists.forEach((list, label) => counts.of(label).set(list));
      return counts;
    }),
  );
}
