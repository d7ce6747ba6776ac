"""Speed and memory as ratios, measured in one run on one thread.

Run ``python benchmarks/speed.py``, or name parts: peers, family, layouts, scaling,
long_series, interfaces. The series are simulated random walks with growth.
"""

import sys
import tracemalloc
from functools import partial

import greytheory
import numpy as np
import pandas as pd
from common import public, publish, seconds, statsforecast
from regression import intelelm
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit
from sklearn.neural_network import MLPRegressor
from sktime.forecasting.base import BaseForecaster
from sktime.forecasting.model_evaluation import evaluate
from sktime.forecasting.model_selection import ForecastingGridSearchCV
from sktime.forecasting.naive import NaiveForecaster
from sktime.split import ExpandingWindowSplitter

import skgrey
from skgrey import GM11, PSOELMRegressor

FH, LARGE = [1, 2, 3], 100_000
FORECASTERS = public(BaseForecaster)
FAMILY = [c for c in FORECASTERS if "discount" in c.get_param_names()]


def walks(n_series, length=12, seed=0):
    steps = np.random.default_rng(seed).normal(0.03, 0.05, (n_series, length))
    return 100 * np.exp(steps.cumsum(axis=1) * min(1, 12 / length))


def panel(n_series, length=12, seed=0):
    index = pd.MultiIndex.from_product(
        [range(n_series), range(2000, 2000 + length)], names=["id", "year"]
    )
    return pd.DataFrame({"y": walks(n_series, length, seed).ravel()}, index)


def series(length=12, seed=0):
    return panel(1, length, seed).loc[0, "y"]


def run(model, y, X=None):
    return seconds(lambda: model.fit(y, X).predict(FH))


def peak_mb(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


class Idle(BaseForecaster):
    """A panel-native forecaster that does nothing: the cost of sktime's own checks."""

    _tags = {
        "y_inner_mtype": "pd-multiindex",
        "requires-fh-in-fit": False,
        "capability:exogenous": False,
    }

    def __init__(self, answer):
        self.answer = answer
        super().__init__()

    def _fit(self, y, X, fh):
        return self

    def _predict(self, fh, X):
        return self.answer


def peers():
    y, one, rows = panel(LARGE), series(), {}
    sample = walks(2000).tolist()
    theirs = seconds(
        lambda: [greytheory.GM11().fit(x).predict(3) for x in sample]
    ) / len(sample)
    gm11, naive = run(GM11(), y), run(NaiveForecaster(), one)
    rows["GM11 per series, 100,000 series | greytheory"] = gm11 / LARGE, theirs
    rows["GreyMarkovForecaster, likewise | greytheory's GM11"] = (
        run(skgrey.GreyMarkovForecaster(), y) / LARGE,
        theirs,
    )
    rows["BrownForecaster, likewise | greytheory's GM11"] = (
        run(skgrey.BrownForecaster(), y) / LARGE,
        theirs,
    )
    rows["CombinationForecaster per series, 5,000 series | greytheory's GM11"] = (
        run(skgrey.CombinationForecaster(), panel(5000)) / 5000,
        theirs,
    )
    rows["GM11, 100,000 series | a forecaster that does nothing"] = (
        gm11,
        run(Idle(GM11().fit(y).predict(FH)), y),
    )
    rows["GM11, one series | NaiveForecaster"] = run(GM11(), one), naive
    bounds = [skgrey.rolling_bounds(series(n, n)).dropna() for n in (14, 17)]
    rows["LagIntervalGM1N, one series, max_lag=5 | NaiveForecaster"] = (
        run(skgrey.LagIntervalGM1N(), *bounds),
        naive,
    )

    auto = skgrey.AutoGreyForecaster()

    def with_intervals():
        auto.fit(y).predict(FH)
        auto.predict_interval(FH, coverage=[0.8, 0.95])

    ours = seconds(with_intervals)
    _, (_, ets) = statsforecast(
        [("AutoETS", sample[:5], 3), ("AutoETS", sample[:1000], 3)]
    )
    rows["AutoGreyForecaster with intervals, per series | AutoETS"] = (
        ours / LARGE,
        ets / 1000,
    )

    auto.set_params(pooling="global")
    rows["The same, pooled | AutoETS"] = seconds(with_intervals) / LARGE, ets / 1000

    y, cv = panel(1000), ExpandingWindowSplitter([1], 9)
    rows["backtest, 1,000 series, 3 folds | sktime's evaluate"] = (
        seconds(lambda: skgrey.backtest(GM11(), y, min_train=9)),
        seconds(lambda: evaluate(GM11(), cv, y, error_score="raise")),
    )
    long = series(1000).reset_index(drop=True)
    markov = skgrey.GreyMarkovForecaster()
    every_origin = ExpandingWindowSplitter([1], 4)
    rows["backtest of grey-Markov, 1,000 points | evaluate of NaiveForecaster"] = (
        seconds(lambda: skgrey.backtest(markov, long)),
        seconds(lambda: evaluate(NaiveForecaster(), every_origin, long)),
    )

    rng = np.random.default_rng(0)
    for n, features, hidden, n_iter in (
        (37, 4, 10, 100),
        (442, 10, 20, 100),
        (5000, 10, 50, 10),
    ):
        X = rng.uniform(size=(n, features))
        target = np.sin(X.sum(axis=1)) + rng.normal(0, 0.1, n)
        paper = PSOELMRegressor.from_paper(
            n_hidden=hidden, max_iter=n_iter, random_state=0
        )
        theirs = seconds(partial(intelelm(hidden, n_iter).fit, X, target))
        rows[f"PSO-ELM from_paper(), {n:,} x {features} x {hidden} | IntelELM"] = (
            seconds(partial(paper.fit, X, target)),
            theirs,
        )
        if n == 37:
            rows["PSO-ELM default, 37 rows | IntelELM, 100 iterations"] = (
                seconds(partial(PSOELMRegressor().fit, X, target)),
                theirs,
            )

    X, target = walks(3).T / 100, walks(1, seed=1)[0] / 100
    ours = skgrey.BPCombinationRegressor.from_paper(
        max_iter=2000, tol=0, random_state=0
    )
    mlp = MLPRegressor(
        hidden_layer_sizes=30,
        activation="tanh",
        solver="sgd",
        max_iter=2000,
        n_iter_no_change=2000,
    )
    rows["BP from_paper(), one epoch | MLPRegressor"] = [
        seconds(partial(m.fit, X, target)) / m.n_iter_ for m in (ours, mlp)
    ]

    table = [
        [*name.split(" | "), 1e3 * a, 1e3 * b, b / a] for name, (a, b) in rows.items()
    ]
    columns = ["Task", "Against", "Task (ms)", "Against (ms)", "Times faster"]
    publish("speed_peers", pd.DataFrame(table, columns=columns), ".4g", index=False)


def family():
    y, rows = panel(LARGE), {}
    base = run(GM11(), y)
    for cls in FAMILY:
        # The power of the time is not searched.
        unsearched = {"power"} if cls is skgrey.TimePowerGM11 else set()
        names = set(cls.get_param_names()) - unsearched
        fixed = {"power": 0.5} if "power" in names else {}
        every = {
            name: "auto" for name in ("order", "power", "background") if name in names
        }
        settings = {
            "Fixed": fixed,
            "order=0.7": fixed | {"order": 0.7},
            'order="auto"': fixed | {"order": "auto"},
            'All "auto"': every,
        }
        rows[cls.__name__] = {
            label: run(cls(**params), y) / base for label, params in settings.items()
        }
    publish("speed_family", pd.DataFrame(rows).T.rename_axis("Times GM11"), ".1f")


def layouts_of(n_series):
    y = panel(n_series, seed=1)
    ids, years = (y.index.get_level_values(i) for i in (0, 1))
    names = "s" + ids.astype(str)
    text = y.set_axis(pd.MultiIndex.from_arrays([names, years]))
    return {
        "long": y,
        "text ids": text,
        "by year": text.sort_index(level=1),
        "shuffled": text.sample(frac=1, random_state=0),
        "wide": text["y"].unstack(0),
        "ragged": text[years - 2000 < 7 + ids % 6],
        "hierarchical": y.set_axis(
            pd.MultiIndex.from_arrays([(ids % 31).rename("region"), names, years])
        ),
    }


def layouts():
    times = pd.Series({name: run(GM11(), y) for name, y in layouts_of(LARGE).items()})
    table = pd.DataFrame({"ms": 1e3 * times, "Times the best": times / times.min()})
    publish("speed_layouts", table.rename_axis("GM11, 100,000 series"), ".1f")


def scaling():
    rows = {}
    for cls in GM11, skgrey.GreyMarkovForecaster, skgrey.AutoGreyForecaster:

        def forecast(y, cls=cls):
            return cls().fit(y).predict(FH)

        check = partial(skgrey.backtest, cls(), max_origins=3)
        row = rows[cls.__name__] = {}
        for label, call, sizes in (
            ("10 x series", forecast, [(LARGE, 12), (10 * LARGE, 12)]),
            ("10 x length, backtest", check, [(1000, 100), (1000, 1000)]),
        ):
            small, large = (partial(call, panel(*size)) for size in sizes)
            row[f"{label}: time"] = seconds(large, 5) / seconds(small)
            row[f"{label}: memory"] = peak_mb(large) / peak_mb(small)
        row["A million series: MB"] = peak_mb(lambda: forecast(panel(10 * LARGE)))
    publish("speed_scaling", pd.DataFrame(rows).rename_axis("Ratio"), ".1f")


def long_series():
    days = pd.date_range("2010-01-01", periods=3653)
    y = pd.Series(walks(1, len(days), seed=4)[0], days)
    rows = {
        cls.__name__: {
            "Fit, predict (ms)": 1e3 * run(cls(), y),
            "Backtest at every origin (s)": seconds(
                partial(skgrey.backtest, cls(), y), 0, 1
            ),
        }
        for cls in FORECASTERS
    }
    publish("speed_long", pd.DataFrame(rows).T.rename_axis("Ten years of days"), ".1f")


def interface_times(model, large):
    one, driven = series(20, 2), model.get_tag("capability:exogenous")
    x = series(23, 3).rename("x").to_frame() if driven else None
    table = one.index.to_frame().join(x) if driven else one.index.to_frame()
    grid, splits = {"nonnegative": [True, False]}, TimeSeriesSplit(3, test_size=1)
    adapter = skgrey.ForecasterRegressor(model)
    fitted = model.clone().fit(one, x)
    small = {
        "Fit, predict": lambda: model.fit(one, x).predict(FH),
        "Interval": lambda: fitted.predict_interval(FH),
        "Update": lambda: fitted.update(one[-1:]),
        "Backtest": lambda: skgrey.backtest(model, one, x, max_origins=3),
        "Summary": lambda: str(fitted.summary()),
        "compare": lambda: str(skgrey.compare([model], one, x)),
        "Adapter": lambda: adapter.fit(table[:17], one[:17]).predict(table[17:]),
        "GridSearchCV": lambda: GridSearchCV(
            adapter,
            {"forecaster__nonnegative": [True, False]},
            cv=splits,
            scoring="neg_mean_absolute_error",
        ).fit(table, one),
        "sktime search": lambda: ForecastingGridSearchCV(
            model, ExpandingWindowSplitter([1], 17), grid, backend=None
        ).fit(one, x),
    }
    y, whole = large["long"], model.clone().fit(large["long"], x)
    newest = y.groupby(level=0).tail(1)
    panels = {
        name: lambda data=data: model.fit(data, x).predict(FH)
        for name, data in large.items()
        if not (model.needs().joint and name == "wide")  # too many columns for a system
    } | {
        "interval": lambda: whole.predict_interval(FH),
        "update": lambda: whole.update(newest),
        "backtest": lambda: skgrey.backtest(model, y, x, max_origins=3),
        "summary": lambda: str(whole.summary()),
        "compare": lambda: skgrey.compare([model], y, x).tables,
    }
    return [
        {name: 1e3 * seconds(call, 0.1) for name, call in calls.items()}
        for calls in (small, panels)
    ]


def interfaces():
    large = layouts_of(10_000)
    times = {cls.__name__: interface_times(cls(), large) for cls in FORECASTERS}
    for part, name in enumerate(["speed_one_series", "speed_panels"]):
        publish(
            name,
            pd.DataFrame({k: v[part] for k, v in times.items()}).T.rename_axis("ms"),
            ".0f" if part else ".1f",
        )

    buffer, inputs = skgrey.BufferOperator(), {"one series": series(20, 2)} | large
    row = {
        name: 1e3 * seconds(partial(buffer.fit_transform, y), 0.1)
        for name, y in inputs.items()
    }
    publish(
        "speed_buffer", pd.DataFrame({"BufferOperator": row}).T.rename_axis("ms"), ".1f"
    )

    rows = {}
    for cls in (
        skgrey.ELMRegressor,
        PSOELMRegressor,
        skgrey.BPCombinationRegressor,
        skgrey.LinearCombinationRegressor,
    ):
        small, big = walks(37, 5), walks(LARGE, 21)
        fits = [partial(cls().fit, table[:, 1:], table[:, 0]) for table in (small, big)]
        rows[cls.__name__] = [*(1e3 * seconds(fit) for fit in fits), peak_mb(fits[1])]
    columns = ["37 x 4 (ms)", "100,000 x 20 (ms)", "100,000 x 20 (MB)"]
    publish("speed_regressors", pd.DataFrame(rows, columns).T.rename_axis("Fit"), ".1f")


if __name__ == "__main__":
    for part in peers, family, layouts, scaling, long_series, interfaces:
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
