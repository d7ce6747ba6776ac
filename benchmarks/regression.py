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


def errors(X, y):
    rows = []
    for seed in range(10):
        train, test = np.split(np.random.default_rng(seed).permutation(len(y)), [37])
        inputs, target = (
            StandardScaler().fit(X[train]).transform(X),
            (y - y[train].mean()) / y[train].std(),
        )
        rows.append(
            {
                name: np.sqrt(
                    np.mean(
                        (
                            model.fit(inputs[train], target[train])
                            .predict(inputs[test])
                            .ravel()
                            - target[test]
                        )
                        ** 2
                    )
                )
                / target[test].std()
                for name, model in models(X.shape[1], seed).items()
            }
        )
    return np.exp(np.log(pd.DataFrame(rows)).mean())


if __name__ == "__main__":
    held_out = tables.held_out(map(Path, sys.argv[1:]))
    for name, data in (
        ("regression_held_out", held_out),
        ("regression_tuning", tables.tuning()),
    ):
        table = pd.DataFrame({label: errors(X, y) for label, (X, y) in data.items()}).T
        table.loc["**Geometric mean**"] = np.exp(np.log(table).mean())
        publish(name, table.rename_axis("Table"))
