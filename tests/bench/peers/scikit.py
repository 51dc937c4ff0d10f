"""scikit-learn's side of the benchmark."""
import numpy as np
import pandas as pd
from common import best, folder, part, race_on_folder, race_on_sample, read_sample, report
from scipy.special import softmax
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import StratifiedKFold
from sklearn.naive_bayes import CategoricalNB, GaussianNB, MultinomialNB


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
    numbers, labels = read_sample()
    names = np.array((folder / "categories.txt").read_text().splitlines(), object)
    code_of = {name: code for code, name in enumerate(names)}
    columns = [f"x{at}" for at in range(numbers.shape[1])]
    codes = np.fromfile(folder / "codes.bin", np.int32).astype(int).reshape(-1, len(labels)).T
    for kind, model, rows in [("numeric", GaussianNB(var_smoothing=0), numbers), ("categorical", CategoricalNB(), codes)]:
        report(f"fit, {kind}", best(lambda: model.fit(rows, labels))[0])
        seconds, probabilities = best(lambda: model.predict_proba(rows))
        report(f"probabilities, {kind}", seconds, answer=first_class(probabilities))
        named = [dict(zip(columns, (row if kind == "numeric" else names[row]).tolist())) for row in rows[:1000]]
        encode = float if kind == "numeric" else code_of.get
        classify = lambda row: model.predict_proba(np.array([[encode(row[name]) for name in columns]]))
        report(f"classify, {kind}", best(lambda: [classify(row) for row in named])[0] / 1000)

    half = numbers.shape[1] // 2
    frame = pd.DataFrame({f"x{at}": numbers[:, at] if at < half else names[codes[:, at]] for at in range(2 * half)})
    frame["class"] = np.array([f"c{label}" for label in range(26)], object)[labels]
    report("dataset and fit", best(lambda: fit_frame(frame), 3)[0])

    medium, medium_labels = np.asfortranarray(numbers[:200_000]), labels[:200_000]
    seconds, (_, rounds) = best(lambda: boost(GaussianNB(var_smoothing=0), 10, medium, medium_labels), 3)
    report("AdaBoost round, 200,000 rows", seconds / rounds)
    seconds, model = best(lambda: AdaBoostClassifier(n_estimators=10).fit(medium, medium_labels), 1)
    report("boosted stumps, 200,000 rows", seconds, answer=model.estimator_errors_.tolist())

    texts = (folder / "texts.txt").read_text().split("\n")
    vectorizer = CountVectorizer()
    seconds, model = best(lambda: MultinomialNB().fit(vectorizer.fit_transform(texts), labels[: len(texts)]), 3)
    report("text", seconds, answer=first_class(model.predict_proba(vectorizer.transform(texts[:5]))))

    race_on_sample(lambda: HistGradientBoostingClassifier(random_state=0))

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
        if name == "german":
            seconds, model = best(lambda: AdaBoostClassifier().fit(rows, labels), 10)
            report("boosted stumps, german", seconds, answer=model.estimator_errors_.tolist())


if part == "large":
    large()
elif part == "small":
    small()
elif part == "suite":
    race_on_folder(HistGradientBoostingClassifier)
