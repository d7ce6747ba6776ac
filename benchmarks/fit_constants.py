"""Fit the constants of AutoGreyForecaster and of the intervals, from M3 alone.

Run ``python benchmarks/fit_constants.py``; it prints the values that stand in
``skgrey/kernels/growth.py`` and ``skgrey/kernels/intervals.py``. The intervals are
fitted around the growth constants that stand there, so after changing those, run it
again.
"""

from collections import defaultdict

import numpy as np
from competitions import interval_score, load, mase, mase_scale, smape
from scipy.optimize import minimize

from skgrey.equations import Exponential, fit_curve
from skgrey.kernels.growth import MEMORY, GrowthConstants, fit_growth
from skgrey.kernels.intervals import IntervalConstants, quantiles

LENGTHS = (6, 8, 12, MEMORY)
LEVELS = np.array([0.025, 0.975, 0.1, 0.9])


def training_sets():
    """Yield (weight, pairs). Mirrored series keep growth from being taken as given."""
    yearly = load("M3")
    earlier = [
        (x[:-back], np.r_[x[-back:], future][:6])
        for back in (3, 6, 12)
        for x, future in yearly
        if len(x) - back >= 6
    ]
    totals = []
    for kind, period in ("quarterly", 4), ("monthly", 12):
        for x, future in load("M3", kind):
            values = np.r_[x, future]
            years = values[len(values) % period :].reshape(-1, period).sum(axis=1)
            if len(years) >= 10 and years.min() > 0:
                totals.append((years[:-4], years[-4:]))
    mirrored = [(1 / x, 1 / future) for x, future in yearly]
    yield from [(0.6, yearly), (0.25, earlier), (0.05, totals), (0.1, mirrored)]


class Task:
    """One training set cut to one length, in batches of equal length."""

    def __init__(self, weight, pairs, length):
        groups = defaultdict(list)
        for pair in pairs:
            groups[min(length, len(pair[0]))].append(pair)
        pairs = [pair for group in groups.values() for pair in group]
        self.batches = [
            np.asfortranarray([x[-n:] for x, _ in group]) for n, group in groups.items()
        ]
        self.weight, self.scale = weight / len(LENGTHS), mase_scale(pairs)
        self.actual = np.array([future for _, future in pairs])
        self.horizon = self.actual.shape[1]
        self.naive = self.errors(np.vstack([x[:, -1:] for x in self.batches]))
        self.forecasts = {
            "auto": [
                fit_growth(x).forecast(self.horizon).clip(0) for x in self.batches
            ],
            "gm": [
                fit_curve(Exponential(), x, "auto")
                .path(self.horizon)[:, -self.horizon :]
                .clip(0)
                for x in self.batches
            ],
        }

    def errors(self, forecast):
        return np.array(
            [
                smape(self.actual, forecast).mean(),
                mase(self.actual, forecast, self.scale).mean(),
            ]
        )

    def point_loss(self, constants):
        forecasts = [
            fit_growth(x, constants).forecast(self.horizon) for x in self.batches
        ]
        return (self.errors(np.vstack(forecasts).clip(0)) / self.naive).mean()

    def interval_loss(self, constants, model):
        pairs = zip(self.batches, self.forecasts[model], strict=True)
        q = np.vstack(
            [quantiles(x, f, LEVELS, np.zeros(1), c=constants) for x, f in pairs]
        )
        wide = interval_score(self.actual, q[..., 0], q[..., 1], 0.95, self.scale)
        narrow = interval_score(self.actual, q[..., 2], q[..., 3], 0.8, self.scale)
        return np.log(wide.mean() * narrow.mean())


def fit(start, loss):
    """Minimise over the named constants, in units of their starting values."""
    unit = np.array(list(start.values()))

    def named(v):
        return dict(zip(start, (v * unit).tolist(), strict=True))

    options = {"eps": 1e-4, "maxiter": 100}
    best = minimize(
        lambda v: loss(named(v)), np.ones(len(unit)), method="BFGS", options=options
    )
    return {name: float(f"{value:.3g}") for name, value in named(best.x).items()}


@np.errstate(all="ignore")
def main():
    tasks = [
        Task(weight, pairs, n) for weight, pairs in training_sets() for n in LENGTHS
    ]
    start = dict(
        zip(
            GrowthConstants._fields,
            [0.9, 0.05, 2, 0.02, 0.5, 0.1, 1, 0.03, -0.1, 1, 0.3, -0.3, 0.2],
            strict=True,
        )
    )
    growth = fit(
        start,
        lambda c: sum(t.weight * t.point_loss(GrowthConstants(**c)) for t in tasks),
    )
    print(GrowthConstants(**growth))

    def interval_loss(constants, model):
        return sum(
            t.weight * t.interval_loss(IntervalConstants(**constants), model)
            for t in tasks
        )

    start = dict(
        zip(IntervalConstants._fields[:-1], [1, 0.3, 0.03, 0.8, 0.1, 3], strict=True)
    )
    spread = fit(start, lambda c: interval_loss(c, "auto"))
    spread |= fit({"disagreement": 0.5}, lambda c: interval_loss(spread | c, "gm"))
    print(IntervalConstants(**spread))


if __name__ == "__main__":
    main()
