// Every number that tunes logitBoost. They were chosen together, on many public and simulated tables.

/** How finely columns are cut. "Rows" are the different rows, over the root of the rival classes. */
export const RESOLUTION = {
  /** A number column has this many bins for each √rows. With no more values, each has its own. */
  binsPerRoot: 2,
  fewestBins: 32,
  mostBins: 256,
  /** In a pair, it has this many groups of bins for each ∛rows. Categories may have the most. */
  groupsPerCubeRoot: 1.8,
  fewestGroups: 6,
  mostGroups: 24,
  /** Cuts come from a sample of this many values over all the columns, or at least this many rows. */
  valuesSorted: 100_000,
  fewestRowsSorted: 6_000,
  /** A class's say in the cuts is its size to this power, so a rare class gets bins where it lies. */
  classSay: 0.35,
  /** From 0, quantiles, to 1, far finer in the tails than in the middle. */
  binTails: 0.55,
  groupTails: 0.5,
};

/** When rows that agree are separate observations, and not copies of one. */
export const CHANCE = {
  /** This share of all the combinations of values near theirs is in the data. */
  fullness: 0.5,
  /** Or they hold this share of their class's weight, over the root of its different rows. */
  heaviness: 0.3,
  /** Weights that add up to more are counted in larger units. */
  mostObservations: 100_000,
};

/** Which rows are held out. "Rows" count the largest class only up to `mostImbalance` to 1. */
export const SPLITS = {
  mostImbalance: 9,
  /** Up to `small` rows are dealt into `smallFolds`; up to `large`, into `mediumFolds`. */
  small: 1_200,
  smallFolds: 6,
  large: 10_000,
  mediumFolds: 3,
  /** More are dealt into at least `largeFolds`, of about `mostHeldOut` rows at most. */
  largeFolds: 10,
  mostHeldOut: 15_000,
  /** A fold has a bag while all the bags together have no more rows, and numbers, than these. */
  mostRowsInBags: 50_000,
  mostNumbersInBags: 20_000_000,
  /** This many rows outside the largest class already show which way to step. */
  rowsARound: 8_000,
};

/** The parts of each kind of table's step, in order: see `Scale` in engine/smoothing.ts. */
export const SCALES = {
  /** A trend, a bend, a jump, and a single bin. */
  number: [
    { reach: 0.8, bar: 0, damping: 0.4 },
    { reach: 0.08, bar: 2.5, damping: 1 },
    { reach: 0.012, bar: 6, damping: 1, haste: 2 },
    { reach: 0, bar: 9, damping: 0.5, haste: 3, yields: true },
  ],
  /** The last damping is for four categories. It grows by their root, or names would be learned. */
  category: [{ reach: 0, bar: 8, damping: 1, haste: 3 }, { reach: 0, bar: 0, damping: 1.8 }],
  pair: [{ reach: 0.1, bar: 0, damping: 5 }, { reach: 0.02, bar: 2, damping: 1 }],
  /** Where each round sees other rows, fine detail is mostly that round's noise. */
  pairInTurns: [{ reach: 0.2, bar: 0, damping: 5 }, { reach: 0.03, bar: 3, damping: 3 }],
  /** How candidates for pairs are compared. */
  search: [{ reach: 0.12, bar: 0, damping: 10 }],
  /** Every word may say a little, or a few may say it all. Held-out rows choose. */
  words: [{ reach: 0, bar: 0, damping: 5 }, { reach: 0, bar: 4, damping: 5 }],
};

/**
 * A rate is a share of a Newton step. Short first steps let correlated columns share the credit. A
 * round pays if it gains `leastGain` of the held-out loss.
 */
export const PACE = {
  singles: { firstRate: 0.1, mostRate: 0.6, leastGain: 0.001 },
  pairs: { firstRate: 0.1, mostRate: 0.35, leastGain: 0.002 },
};

export const STEPS = {
  /** Each round adds this share of the first rate. */
  growth: 0.3,
  /** Words step this many times as fast. */
  wordRate: 2,
  mostMomentum: 0.8,
  /** Steps lengthen, and batches of pairs grow, by the root of the rows over this. */
  boldRows: 10_000,
  mostBoldness: 5,
  /** A table's share of the rate is its gain over the best table's, to this power. */
  greed: 0.6,
  pairGreed: 0.7,
  /** A gain counts beyond this share of what chance would give, and as no less than `leastGain`. */
  chanceShare: 0.35,
  leastGain: 0.1,
  /** A table waits until its shares add up to this. */
  leastShare: 0.3,
  /** Lighter contests are sampled, unless that would leave under about `fewestContests`. */
  lightestContest: 0.2,
  fewestContests: 1_500,
};

export const STOPPING = {
  mostRoundsAStage: 60,
  /** A stage ends after this many rounds in a row that do not pay. */
  patience: 2,
  /** In summed held-out loss: a smaller gain does not pay, and one far smaller is none at all. */
  smallGain: 0.1,
  noGain: 0.001,
  /** One held-out row that is hopeless should not decide when boosting stops. */
  leastProbability: 1e-9,
  /** With fewer held-out rows their loss is mostly noise, so some rounds are always kept. */
  tiny: 34,
  roundsIfTiny: 10,
};

/** The bags' average can bear more than any of them, so it ends with a few rounds on all the rows. */
export const FINISH = {
  rounds: 5,
  /** The rate after `usualRounds`, over the number of folds. It grows with the rounds kept, to this `power`. */
  rate: 1.3,
  usualRounds: 25,
  power: 0.7,
};

export const PAIRS = {
  /** The batches' sizes are these times the root of the rival classes. */
  batches: [14, 40],
  largeBatches: [10, 20],
  mostBoldness: 3,
  /** All the pairs' tables together hold no more numbers than this. */
  mostNumbers: 4_000_000,
  /** A batch must gain this share of the summed held-out loss, and this much more. */
  leastGain: 0.003,
  leastLoss: 0.5,
  /** If chosen with the held-out rows in sight, it must also beat this share of luck. */
  luckShare: 0.06,
  /** Another batch is tried if the last gained this many times what it had to. */
  encouragement: 3,
  /** A candidate's gain counts beyond this share of what chance would give. */
  chanceShare: 1.1,
  /** Contests × candidates that a search may cost before it keeps to the leading columns. */
  searchBudget: 2_000_000,
  fewestColumns: 30,
  mostColumns: 100,
};
