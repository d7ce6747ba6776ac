"""Test RMSE over the test target's deviation, from 37 training rows, ten draws each.

Run ``python benchmarks/regression.py QUAKES.csv [MORE.csv ...]``, with tables of fatal
earthquakes from the USGS EXPO-CAT; ``tables.py`` names their columns.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import tables
from common import publish
from intelelm import MhaElmRegressor
from sklearn.ensemble import RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.linear_model import RidgeCV
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from skgrey import ELMRegressor, PSOELMRegressor

N_TRAIN = 37
N_DRAWS = 10


def intelelm(n_hidden, n_iter, seed=0):
    swarm = {"epoch": n_iter, "pop_size": 30}
    return MhaElmRegressor(
        (n_hidden,), "sigmoid", "MSE", "OriginalPSO", swarm, seed=seed
    )


def models(n_features, seed):
    n_hidden = int(np.sqrt(n_features + 1)) + 10
    kernel = ConstantKernel() * RBF(np.sqrt(n_features)) + WhiteKernel(0.1)
    return {
        "PSO-ELM": PSOELMRegressor(random_state=seed),
        "ELM, same size": ELMRegressor(10 * n_hidden, random_state=seed),
        "Gaussian process": GaussianProcessRegressor(kernel),
        "RidgeCV": RidgeCV(np.logspace(-3, 3, 13)),
        "SVR": SVR(),
        "Forest": RandomForestRegressor(random_state=seed),
        "from_paper()": PSOELMRegressor.from_paper(random_state=seed),
        "IntelELM": intelelm(n_hidden, 100, seed),
    }


def geometric_mean(table):
    return np.exp(np.log(table).mean())


def errors_of_draw(X, y, seed):
    """Return each model's error on one random split."""
    rows = np.random.default_rng(seed).permutation(len(y))
    train, test = np.split(rows, [N_TRAIN])
    inputs = StandardScaler().fit(X[train]).transform(X)
    target = (y - y[train].mean()) / y[train].std()
    errors = {}
    for name, model in models(X.shape[1], seed).items():
        model.fit(inputs[train], target[train])
        misses = model.predict(inputs[test]).ravel() - target[test]
        errors[name] = np.sqrt(np.mean(misses**2)) / target[test].std()
    return errors


def errors_of_table(X, y):
    draws = [errors_of_draw(X, y, seed) for seed in range(N_DRAWS)]
    return geometric_mean(pd.DataFrame(draws))


def compare(data):
    errors = {name: errors_of_table(X, y) for name, (X, y) in data.items()}
    table = pd.DataFrame(errors).T
    table.loc["**Geometric mean**"] = geometric_mean(table)
    return table.rename_axis("Table")


if __name__ == "__main__":
    quake_files = [Path(argument) for argument in sys.argv[1:]]
    publish("regression_held_out", compare(tables.held_out(quake_files)))
    publish("regression_tuning", compare(tables.tuning()))
