"""The earthquake paper's PCA-PSO-ELM pipeline, on 37 training and 5 test cases.

Its table is lost, so by default US road deaths by state stand in. For your own events,
run ``python examples/earthquakes.py quakes.csv``; see ``--help``. Figures go to
./figures.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.compose import TransformedTargetRegressor
from sklearn.decomposition import PCA
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, KFold, ShuffleSplit, cross_val_score
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from skgrey import ELMRegressor, PSOELMRegressor, plotting
from skgrey.datasets import load_traffic_deaths

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("csv", nargs="?", help="one row per earthquake")
parser.add_argument("--target", help="the column of deaths (default: the last)")
parser.add_argument(
    "--drop",
    nargs="*",
    default=["event_id", "lat", "lon", "local_hour"],
    help="columns that are not factors",
)
parser.add_argument("--encoding", default="utf-8", help="such as gbk")
args = parser.parse_args()

if args.csv:
    table = (
        pd.read_csv(args.csv, encoding=args.encoding, thousands=",")
        .dropna(how="all")
        .dropna(how="all", axis=1)
    )
    target = args.target or table.columns[-1]
else:
    table, target = load_traffic_deaths().xs(1988, level="year"), "deaths"
numbers = table.select_dtypes("number").drop(columns=args.drop, errors="ignore")
if target not in numbers or numbers.shape[1] < 2:
    parser.error(
        f"need numeric factors and a numeric {target!r}; found {list(numbers)}"
    )
# The error is relative to log deaths, which are 0 for a single death.
numbers = numbers[numbers[target] >= 2].dropna()
X, y = numbers.drop(columns=target), numbers[target]
print(
    f"{len(y)} of {len(table)} rows used. Columns left "
    f"out: {[c for c in table if c not in numbers]}"
)
if len(y) < 15:
    parser.error("need at least 15 complete rows with two or more deaths")


def pipeline(regressor, pca=True):
    steps = [
        ("standardise", StandardScaler()),
        ("pca", PCA(0.85) if pca else "passthrough"),
        ("scale", MinMaxScaler()),
        ("elm", regressor),
    ]
    return TransformedTargetRegressor(Pipeline(steps), func=np.log, inverse_func=np.exp)


def relative_error(actual, predicted):
    return 100 * np.mean(
        np.abs(np.log(np.maximum(predicted, 1e-9)) / np.log(actual) - 1)
    )


scoring = make_scorer(relative_error, greater_is_better=False)
search = GridSearchCV(
    pipeline(PSOELMRegressor(random_state=0)),
    {"regressor__elm__n_hidden": [4, 8, 12]},
    cv=KFold(3, shuffle=True, random_state=0),
    scoring=scoring,
)
best = search.fit(X, y).best_estimator_.regressor_
pca = best["pca"]
components = [f"Z{i + 1}" for i in range(pca.n_components_)]
shares = 100 * pca.explained_variance_ratio_
print("\nPrincipal components")
print(
    pd.DataFrame(
        {"contribution (%)": shares, "cumulative (%)": shares.cumsum()}, components
    ).round(2)
)
print("\nLoadings")
print(pd.DataFrame(pca.components_.T, X.columns, components).round(3))
print("\nHidden units chosen:", best["elm"].n_hidden_)
print("\nImportance of the components")
print(pd.Series(best["elm"].feature_importances_, components).round(2).to_string())

last = pipeline(PSOELMRegressor(random_state=0)).fit(X[:-5], y[:-5])
steps = last.regressor_
low, high = np.exp(steps[-1].predict_interval(steps[:-1].transform(X[-5:]))).T
cases = {"actual": y[-5:], "predicted": last.predict(X[-5:]), "low": low, "high": high}
print("\nThe last five cases, predicted from the others, with 90% intervals")
print(pd.DataFrame(cases).round().astype(int))

plain = ELMRegressor(
    activation="sigmoid", alpha=0, direct_links=False, scaling="minmax", random_state=0
)
models = {
    "ELM, as in the paper": pipeline(plain, pca=False),
    "PCA-ELM, as in the paper": pipeline(plain),
    "PCA-PSO-ELM, as in the paper": pipeline(
        PSOELMRegressor.from_paper(random_state=0)
    ),
    "PCA-PSO-ELM, default": search,  # searched again inside each training set
}
splits = ShuffleSplit(20, train_size=min(37, len(y) - 5), test_size=5, random_state=0)
errors = pd.DataFrame(
    {
        k: -cross_val_score(m, X, y, cv=splits, scoring=scoring)
        for k, m in models.items()
    }
)
print("\nAverage relative error of log deaths on held-out cases, over 20 splits (%)")
print(errors.agg(["mean", "median"]).T.round(2))

Path("figures").mkdir(exist_ok=True)
plotting.plot_convergence(best["elm"]).figure_.savefig(
    "figures/earthquakes_swarm.png", dpi=150
)
