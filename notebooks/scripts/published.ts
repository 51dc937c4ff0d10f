/** The boosting article's accuracies under 10-fold cross-validation, as it printed them. */
export const PUBLISHED: { data: string; learner: string; mean: number; sd: number }[] = [
  { data: "german", learner: "Naive Bayes", mean: 0.6216, sd: 0.1304 },
  { data: "german", learner: "AdaBoost", mean: 0.7240, sd: 0.0413 },
  { data: "breast", learner: "Naive Bayes", mean: 0.6121, sd: 0.1087 },
  { data: "breast", learner: "AdaBoost", mean: 0.7425, sd: 0.0541 },
];
