"""The earthquake paper's ELM, PCA-ELM and PCA-PSO-ELM, written to earthquakes.docx.

Its table is lost, so by default US road deaths by state stand in. For your own events,
run ``python examples/earthquakes.py quakes.csv``; add ``zh`` for Chinese.
"""

import argparse

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.model_selection import ShuffleSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from skgrey import ELMRegressor, PSOELMRegressor, compare_regressors
from skgrey.datasets import load_traffic_deaths

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("csv", nargs="?", help="one row per earthquake")
parser.add_argument("language", nargs="?", default="en", choices=["en", "zh"])
parser.add_argument("--target", help="the column of deaths (default: the last)")
parser.add_argument(
    "--drop",
    nargs="*",
    default=["event_id", "lat", "lon", "local_hour"],
    help="columns that are not factors",
)
parser.add_argument(
    "--test",
    nargs="+",
    type=int,
    help="the CSV's test cases, counted from 1 (default: the last five)",
)
parser.add_argument("--encoding", default="utf-8", help="such as gbk")
args = parser.parse_intermixed_args()
if args.csv in ("en", "zh"):
    args.csv, args.language = None, args.csv

LAYOUT = "Save the table with commas and one row of headings, and check --target."
table = load_traffic_deaths().xs(1988, level="year")
target = "deaths"
if args.csv:
    try:
        table = pd.read_csv(args.csv, encoding=args.encoding, thousands=",")
    except (pd.errors.ParserError, pd.errors.EmptyDataError) as error:
        parser.error(f"{str(error).strip()}. {LAYOUT}")
    table = table.dropna(how="all").dropna(how="all", axis=1)
    table.index = range(1, len(table) + 1)
    target = args.target or next(reversed(table.columns), "deaths")

headings = table.columns.str.strip().str.lower().str.replace(" ", "_")
is_dropped = headings.isin(args.drop) | table.columns.isin(args.drop)
numbers = table.loc[:, ~is_dropped].select_dtypes("number")
if target not in numbers or numbers.shape[1] < 2:
    parser.error(f"need numbers for {target!r} and factors: {list(numbers)}. {LAYOUT}")
if numbers[target].iloc[-1] == numbers[target].iloc[:-1].sum():
    parser.error("the last row is the total of the others; delete it")

# The paper's error is relative to log deaths, which are 0 for a single death.
X = numbers[numbers[target] >= 2].dropna()
y = np.log(X.pop(target)).rename(f"ln({target})")
print(f"{len(y)} of {len(table)} rows used. Factors: {list(X)}")
print(f"Columns left out: {[name for name in table if name not in numbers]}\n")
if len(y) < 15:
    parser.error("need at least 15 complete rows with two or more deaths")

elm = ELMRegressor(
    activation="sigmoid", alpha=0, direct_links=False, scaling="minmax", random_state=0
)
pca = StandardScaler(), PCA(0.85), MinMaxScaler()
default = {"en": "PCA-PSO-ELM (default)", "zh": "PCA-PSO-ELM（默认设置）"}
models = {
    "ELM": elm,
    "PCA-ELM": make_pipeline(*pca, elm),
    "PCA-PSO-ELM": make_pipeline(*pca, PSOELMRegressor.from_paper(random_state=0)),
    default[args.language]: make_pipeline(*pca, PSOELMRegressor(random_state=0)),
}
held_out = {"test": args.test} if args.test else {"test_size": 5}
splits = ShuffleSplit(10, test_size=5, random_state=0)
report = compare_regressors(models, X, y, **held_out, cv=splits, language=args.language)
print(report)
report.to_docx("earthquakes.docx")
