// What merging needs to know: pieces of the data differ in their classes, categories and words.
import type { Feature } from "../data/features.ts";

/** What a tally covers. */
export interface Shape {
  classCount: number;
  feature: Feature;
}

/** One piece's tally, and where its classes and categories are among those of all the pieces. */
export interface Piece<Tally> {
  tally: Tally;
  classPlaces: number[];
  categoryPlaces: number[];
}
