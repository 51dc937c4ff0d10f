"""What the Python peers share. Their arguments: the part to run, and the data's folder."""
import json
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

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


def read_sample():
    """Column-major, which is the faster layout for these peers."""
    labels = np.fromfile(folder / "labels.bin", np.int32)
    return np.fromfile(folder / "numbers.bin").reshape(-1, len(labels)).T, labels


def race_on_folder(make_model):
    """Fits and scores each fold of each file. Reading and splitting the files is not timed."""
    fitting, scoring, losses = 0, 0, []
    for path in sorted(folder.glob("*.csv")):
        frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
        folds, labels = frame.pop("fold"), pd.factorize(frame.pop("class"))[0]
        frame = frame.apply(lambda x: x if x.dtype.kind in "if" else x.astype("category"))
        frame.columns = [f"x{at}" for at in range(frame.shape[1])]
        held_out = np.zeros((len(labels), labels.max() + 1))
        for fold in folds.unique():
            train, test = frame[folds != fold], frame[folds == fold]
            seconds, model = best(lambda: make_model().fit(train, labels[folds != fold]), 1)
            fitting += seconds
            seconds, probabilities = best(lambda: model.predict_proba(test), 3)
            scoring += seconds
            held_out[np.ix_(folds == fold, model.classes_)] = probabilities
        losses.append(-np.log(np.maximum(held_out[range(len(labels)), labels], 1e-15)).mean())
    report(f"logitBoost fit, {part}", fitting, logLoss=np.mean(losses))
    report(f"logitBoost scoring, {part}", scoring)


def race_on_sample(make_model):
    numbers, labels = read_sample()
    medium = np.asfortranarray(numbers[:200_000])
    seconds, model = best(lambda: make_model().fit(medium, labels[:200_000]), 2)
    unseen = model.predict_proba(numbers[-50_000:])[range(50_000), labels[-50_000:]]
    report("logitBoost fit, 200,000 rows", seconds, logLoss=-np.log(unseen).mean())
    report("logitBoost scoring, 200,000 rows", best(lambda: model.predict_proba(medium), 2)[0])
