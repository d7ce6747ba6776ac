"""Test RMSE over the test target's deviation, and coverage, from few training rows.

Run ``python benchmarks/regression.py QUAKES.csv [MORE.csv ...]``, with tables of fatal
earthquakes from the USGS EXPO-CAT; ``tables.py`` names their columns. The figures of
release 0.1.0 are read from RELEASE. To measure them again, install that release and
add ``--release``.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
import tables
from common import RESULTS, publish
from intelelm import MhaElmRegressor
from sklearn.ensemble import ExtraTreesRegressor, RandomForestRegressor
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from skgrey import (
    BPCombinationRegressor,
    ELMRegressor,
    LinearCombinationRegressor,
    PSOELMRegressor,
)

SMALL = 37
#: The number of draws for each number of training rows.
N_DRAWS = {SMALL: 10, 200: 5, 2000: 2}
MIN_TEST = 40
MAX_TEST = 2000
COVERAGE = 0.9
RELEASE = RESULTS / "regression_release.csv"
STOCK = ["Gaussian process", "RidgeCV", "SVR", "Forest", "ExtraTrees"]


def intelelm(n_hidden, n_iter, seed=0):
    swarm = {"epoch": n_iter, "pop_size": 30}
    return MhaElmRegressor(
        (n_hidden,), "sigmoid", "MSE", "OriginalPSO", swarm, seed=seed
    )


def ridge():
    return RidgeCV(np.logspace(-3, 3, 13))


def models(X, seed):
    n_rows, n_features = X.shape
    kernel = ConstantKernel() * RBF(np.sqrt(n_features)) + WhiteKernel(0.1)
    found = {
        "PSO-ELM": PSOELMRegressor(random_state=seed),
        "Swarms still": PSOELMRegressor(max_iter=0, random_state=seed),
        "No search": PSOELMRegressor(n_particles=1, max_iter=0, random_state=seed),
        "Gaussian process": GaussianProcessRegressor(kernel),
        "RidgeCV": ridge(),
        "SVR": SVR(),
        "Forest": RandomForestRegressor(random_state=seed),
        "ExtraTrees": ExtraTreesRegressor(random_state=seed),
    }
    if n_rows == SMALL:
        found["from_paper()"] = PSOELMRegressor.from_paper(random_state=seed)
        found["IntelELM"] = intelelm(int(np.sqrt(n_features + 1)) + 10, 100, seed)
    return found


def released(X, seed):
    return {"0.1.0": PSOELMRegressor(random_state=seed)}


def draws(X, y, n_train):
    """Yield a seed and random training and test rows, standardised by the former."""
    for seed in range(N_DRAWS[n_train]):
        rows = np.random.default_rng(seed).permutation(len(y))
        train, test = np.split(rows[: n_train + MAX_TEST], [n_train])
        inputs = StandardScaler().fit(X[train]).transform(X)
        target = (y - y[train].mean()) / y[train].std()
        yield seed, inputs[train], target[train], inputs[test], target[test]


def errors(seed, X, y, new, actual, make_models=models):
    """Return each model's error on one draw."""
    found = {}
    for name, model in make_models(X, seed).items():
        misses = model.fit(X, y).predict(new).ravel() - actual
        found[name] = np.sqrt(np.mean(misses**2)) / actual.std()
    return found


def release_errors(*draw):
    return errors(*draw, make_models=released)


def coverages(seed, X, y, new, actual):
    """Return the percentage of test rows inside each regressor's intervals."""
    members = [ridge(), SVR(), KNeighborsRegressor()]
    forecasts = np.column_stack([cross_val_predict(m, X, y, cv=10) for m in members])
    later = np.column_stack([m.fit(X, y).predict(new) for m in members])
    cases = {
        "PSO-ELM": (PSOELMRegressor(random_state=seed), X, new),
        "ELM": (ELMRegressor(random_state=seed), X, new),
        "BP combiner": (BPCombinationRegressor(random_state=seed), forecasts, later),
        "Linear combiner": (LinearCombinationRegressor(), forecasts, later),
    }
    found = {}
    for name, (model, train, test) in cases.items():
        low, high = model.fit(train, y).predict_interval(test, COVERAGE).T
        found[name] = 100 * np.mean((low <= actual) & (actual <= high))
    return found


def measure(score, groups):
    """Score every draw of every table, at each size that the table allows."""
    found = {
        (n_train, group, name, draw[0]): score(*draw)
        for n_train in N_DRAWS
        for group, data in groups.items()
        for name, (X, y) in data.items()
        if len(y) >= n_train + MIN_TEST and (n_train == SMALL or group != "Tuning")
        for draw in draws(X, y, n_train)
    }
    table = pd.DataFrame.from_dict(found, orient="index")
    return table.rename_axis(["Rows", "Tables", "Table", "Draw"])


def geometric_mean(table, levels):
    return np.exp(np.log(table).groupby(level=levels, sort=False).mean())


def errors_by_table(score, groups):
    return geometric_mean(measure(score, groups), ["Rows", "Tables", "Table"])


def summarise(by_table):
    """Average over the tables, and compare with the best stock regressor."""
    means = geometric_mean(by_table, ["Rows", "Tables"])
    summary = means[["PSO-ELM", "0.1.0", "Swarms still", "No search"]].copy()
    summary["Best stock"] = means[STOCK].min(axis=1)
    summary["Which"] = means[STOCK].idxmin(axis=1)
    summary["Ratio"] = summary["PSO-ELM"] / summary["Best stock"]
    summary.insert(0, "Count", by_table.groupby(level=["Rows", "Tables"]).size())
    return summary.reset_index()


def publish_errors(groups):
    by_table = errors_by_table(errors, groups)
    release = pd.read_csv(RELEASE, index_col=by_table.index.names)
    by_table.insert(1, "0.1.0", release["0.1.0"])
    publish("regression_summary", summarise(by_table), index=False)
    for group in groups:
        table = by_table.xs((SMALL, group)).copy()
        table.loc["**Geometric mean**"] = np.exp(np.log(table).mean())
        publish(f"regression_{group.lower().replace(' ', '_')}", table)


def publish_coverage(groups):
    covered = measure(coverages, groups).groupby(level=["Rows", "Tables"], sort=False)
    publish("regression_coverage", covered.mean().reset_index(), ".1f", index=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quakes", nargs="+", type=Path)
    parser.add_argument("--release", action="store_true")
    args = parser.parse_args()
    groups = {
        "Held out": tables.held_out(args.quakes),
        "Further": tables.further(),
        "Tuning": tables.tuning(),
    }
    if args.release:
        errors_by_table(release_errors, groups).round(5).to_csv(RELEASE)
    else:
        publish_errors(groups)
        publish_coverage(groups)
