/**
 * The least code that loads a saved model and classifies rows, for where size matters.
 *
 * @module
 */
import { quote } from "../../checks/errors.ts";
import { internal } from "../../checks/internal.ts";
import { checkOptions, FUNCTION, recordOf } from "../../checks/options.ts";
import type { Value } from "../../data/column.ts";
import type { Row } from "../../data/source.ts";
import { addUp, type Score } from "../../engine/class_scores.ts";
import { categorical } from "../../likelihoods/categorical.ts";
import { gaussian } from "../../likelihoods/gaussian.ts";
import type { Likelihood } from "../../likelihoods/likelihood.ts";
import { words } from "../../likelihoods/words.ts";
import { readAdaBoost } from "../ada_boost/saved.ts";
import { countVotes } from "../ada_boost/vote.ts";
import { readLogitBoost } from "../logit_boost/saved.ts";
import { scoreOf } from "../logit_boost/scoring.ts";
import { readNaiveBayes } from "../naive_bayes/saved.ts";
import { scoresOf } from "../naive_bayes/scores.ts";
import { readStump } from "../stump/saved.ts";
import { scoreOfSplit } from "../stump/split.ts";
import { type Classification, classifier, type Scoring } from "../workings.ts";
import { type Code, type Loaders, loadFile, MissingCode, SPLIT } from "./loading.ts";

export { BayesBoostError } from "../../checks/errors.ts";
export * from "../../likelihoods/built_in.ts";

/** A model that can only answer. */
export interface Classifier {
  classes: readonly Value[];
  features: string[];
  classify(row: Row): Classification;
}

export interface ClassifierOptions extends Pick<Code, "split"> {
  /** Those that the model uses besides the defaults, such as `{ kernel }`. */
  likelihoods?: Readonly<Record<string, (options: object) => Likelihood>>;
}

function scoring(score: Score): Scoring {
  return { [internal]: { score } };
}

function refuseOwnCode(): never {
  throw new MissingCode("uses a definition of your own", "Use loadModel");
}

const LOADERS: Loaders<Scoring> = {
  adaBoost(saved, loading) {
    const vote = readAdaBoost(saved, loading);
    return scoring((cells, scores) => countVotes(vote, cells, scores));
  },
  naiveBayes(saved, loading) {
    const { options, counts } = readNaiveBayes(saved, loading);
    return scoring(addUp(scoresOf(counts, options.priors)));
  },
  logitBoost: (saved, loading) => scoring(scoreOf(readLogitBoost(saved, loading))),
  stump: (saved, loading) =>
    scoring(scoreOfSplit(readStump(saved, loading), loading.schema.features)),
  defined: refuseOwnCode,
};

/** Reads the same files as `loadModel`, and gives the same answers. */
export function loadClassifier(json: string | object, options: ClassifierOptions = {}): Classifier {
  const rules = { split: SPLIT, likelihoods: recordOf(FUNCTION) };
  const { split, likelihoods } = checkOptions("loadClassifier", options, rules);
  const makers = new Map(Object.entries({ categorical, gaussian, words, ...likelihoods }));
  function likelihood(name: string, given: object | undefined): Likelihood {
    const make = given ? makers.get(name) : refuseOwnCode();
    if (make) return make(given);
    throw new MissingCode(`uses ${quote(name)}`, `Pass it as { likelihoods: { ${name} } }`);
  }
  const [model, schema] = loadFile("loadClassifier", json, LOADERS, { split, likelihood });
  return {
    classes: Object.freeze(schema.classes),
    features: schema.features.map(({ name }) => name),
    classify: classifier(schema, model[internal].score),
  };
}
