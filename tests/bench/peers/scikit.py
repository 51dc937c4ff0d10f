"""scikit-learn's side of the benchmark. Arguments: the part to run, and the data's folder."""
import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB

part, folder = sys.argv[1], Path(sys.argv[2])


def best(work, runs=5):
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def report(job, seconds, **more):
    print(json.dumps({"job": job, "seconds": seconds, **more}), flush=True)


def first_class(probabilities):
    return probabilities[:5, 0].tolist()


def fit_frame(frame):
    """One model for the numbers and one for the strings, as scikit-learn cannot mix them."""
    labels = pd.factorize(frame["class"], sort=True)[0]
    numbers = frame.select_dtypes("number")
    strings = [name for name in frame if name not in numbers and name != "class"]
    codes = np.array([pd.factorize(frame[name])[0] for name in strings]).T
    numbers = numbers.to_numpy()
    bells, counts = GaussianNB(var_smoothing=0).fit(numbers, labels), CategoricalNB().fit(codes, labels)
    scores = bells.predict_joint_log_proba(numbers[:5]) + counts.predict_joint_log_proba(codes[:5])
    return first_class(softmax(scores - counts.class_log_prior_, axis=1))


def boost(base, rounds, rows, labels):
    """The model, and its rounds fitted. Weights as row counts keep smoothing from swamping them."""
    fits = []

    class Counted(type(base)):
        def fit(self, X, y, sample_weight=None):
            fits.append(1)
            return super().fit(X, y, sample_weight * len(y))

    return AdaBoostClassifier(Counted(**base.get_params()), n_estimators=rounds).fit(rows, labels), len(fits)


def large():
    labels = np.fromfile(folder / "labels.bin", np.int32)
    # Column-major, which is the faster layout for scikit-learn here.
    numbers = np.fromfile(folder / "numbers.bin").reshape(-1, len(labels)).T
    codes = np.fromfile(folder / "codes.bin", np.int32).astype(int).reshape(-1, len(labels)).T
    for kind, model, rows in [("numeric", GaussianNB(var_smoothing=0), numbers), ("categorical", CategoricalNB(), codes)]:
        report(f"fit, {kind}", best(lambda: model.fit(rows, labels))[0])
        seconds, probabilities = best(lambda: model.predict_proba(rows))
        report(f"probabilities, {kind}", seconds, answer=first_class(probabilities))
        singles = [rows[row : row + 1].copy() for row in range(1000)]
        report(f"classify, {kind}", best(lambda: [model.predict_proba(row) for row in singles])[0] / 1000)

    names = np.array((folder / "categories.txt").read_text().splitlines(), object)
    half = numbers.shape[1] // 2
    frame = pd.DataFrame({f"x{at}": numbers[:, at] if at < half else names[codes[:, at]] for at in range(2 * half)})
    frame["class"] = np.array([f"c{label}" for label in range(26)], object)[labels]
    report("dataset and fit", best(lambda: fit_frame(frame), 3)[0])

    medium, medium_labels = np.asfortranarray(numbers[:200_000]), labels[:200_000]
    seconds, (_, rounds) = best(lambda: boost(GaussianNB(var_smoothing=0), 10, medium, medium_labels), 3)
    report("AdaBoost round, 200,000 rows", seconds / rounds)

    texts = (folder / "texts.txt").read_text().split("\n")
    vectorizer = CountVectorizer()
    seconds, model = best(lambda: MultinomialNB().fit(vectorizer.fit_transform(texts), labels[: len(texts)]), 3)
    report("text", seconds, answer=first_class(model.predict_proba(vectorizer.transform(texts[:5]))))

    seconds, model = best(lambda: HistGradientBoostingClassifier(random_state=0).fit(medium, medium_labels), 2)
    report("logitBoost, 200,000 rows", seconds, logLoss=log_loss(labels[-50_000:], model.predict_proba(numbers[-50_000:])))

    seconds, answer = best(lambda: fit_frame(pd.read_csv(folder / "large.csv")), 3)
    report("CSV to model", seconds, answer=answer)


def small():
    # Every german column goes to GaussianNB, which is quicker than a pair of models would be.
    for name, base in [("german", GaussianNB()), ("breast", CategoricalNB(min_categories=13))]:
        frame = pd.read_csv(folder / f"{name}.csv")
        table = frame.apply(lambda x: x if x.dtype.kind in "if" else pd.factorize(x)[0]).to_numpy()
        rows, labels = table[:, :-1], table[:, -1]

        def cross_validate():
            fitted = 0
            for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(rows, labels):
                model, rounds = boost(base, 100, rows[train], labels[train])
                model.predict_proba(rows[test])
                fitted += rounds
            return fitted

        seconds, rounds = best(cross_validate, 3)
        report(f"AdaBoost round, {name}, re-weighting", seconds / rounds)


def suite():
    seconds, losses = 0, []
    for path in sorted(folder.glob("*.csv")):
        frame = pd.read_csv(path)
        start = time.perf_counter()
        folds, labels = frame.pop("fold"), pd.factorize(frame.pop("class"))[0]
        frame = frame.apply(lambda x: x if x.dtype.kind in "if" else x.astype("category"))
        held_out = np.zeros((len(labels), labels.max() + 1))
        for fold in folds.unique():
            model = HistGradientBoostingClassifier().fit(frame[folds != fold], labels[folds != fold])
            held_out[np.ix_(folds == fold, model.classes_)] = model.predict_proba(frame[folds == fold])
        seconds += time.perf_counter() - start
        losses.append(-np.log(np.maximum(held_out[range(len(labels)), labels], 1e-15)).mean())
    report("logitBoost, suite", seconds, logLoss=np.mean(losses))


{"large": large, "small": small, "suite": suite}[part]()
