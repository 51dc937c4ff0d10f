// The built-in likelihoods. A line here makes one public, and lets saved models name it.
export { binned, type BinnedOptions } from "./binned.ts";
export { categorical, type CategoricalOptions } from "./categorical.ts";
export { gaussian, type GaussianOptions } from "./gaussian.ts";
export { kernel, type KernelOptions } from "./kernel.ts";
export { poisson, type PoissonOptions } from "./poisson.ts";
export { words, type WordsOptions } from "./words.ts";
