"""LightGBM's side of the benchmark, with default settings on one thread."""
from common import part, race_on_folder, race_on_sample
from lightgbm import LGBMClassifier


def make_model():
    return LGBMClassifier(n_jobs=1, verbose=-1)


if part == "large":
    race_on_sample(make_model)
elif part != "small":
    race_on_folder(make_model)
