// The saved form of a model. lib/README.md describes it; a change here needs a new version.
import type { Value } from "../data/column.ts";
import type { Feature } from "../data/features.ts";
import type { Likelihood } from "../likelihoods/likelihood.ts";

export const FORMAT = "bayesboost-model";
export const VERSION = 1;

export interface SavedModel {
  format: string;
  version: number;
  classes: Value[];
  features: { name: string; kind: Feature["kind"]; categories: Value[]; customSplit?: boolean }[];
  model: SavedBody;
}

export type SavedBody = SavedNaiveBayes | SavedAdaBoost | SavedLogitBoost;

export interface SavedLikelihood {
  name: string;
  options: unknown;
}

export interface SavedNaiveBayes {
  type: "naiveBayes";
  options: {
    m?: number;
    priors?: unknown;
    numeric?: SavedLikelihood;
    columns: [name: string, likelihood: SavedLikelihood][];
  };
  classWeights: number[];
  tallies: { likelihood: SavedLikelihood; points: number[]; sums: number[] }[];
}

export interface SavedAdaBoost {
  type: "adaBoost";
  stop: "rounds" | "chance" | "perfect" | "collapse";
  roundsFitted: number;
  members: { round: number; error: number; alpha: number; model: SavedBody }[];
}

export interface SavedLogitBoost {
  type: "logitBoost";
  classWeights: number[];
  axes: { cuts: number[]; groups: number[] }[];
  tables: { features: number[]; logs: number[] }[];
  history: { tables: number; heldOutLoss: number }[];
}

/** A splitter is code, so it is left out; the feature records that there was one. */
export function saveLikelihood({ name, options }: Likelihood): SavedLikelihood {
  const { split: _split, ...saved } = options as Record<string, unknown>;
  return { name, options: saved };
}
