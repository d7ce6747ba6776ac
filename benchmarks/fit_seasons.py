"""Fit the constants of the seasonal forecast and of its intervals, from M3 alone.

Run ``python benchmarks/fit_seasons.py``; it prints the values that stand in
``skgrey/kernels/seasons.py``, ``level.py`` and ``seasonal_noise.py``, and with
``--write`` it puts them there. They are fitted around the growth laws, so run it again
when those change.
"""

import inspect
import re
import sys
from pathlib import Path

import numpy as np
from competitions import load
from scipy.optimize import least_squares, minimize
from threadpoolctl import threadpool_limits

from skgrey.kernels.decomposition import decompose
from skgrey.kernels.growth import fit_growth
from skgrey.kernels.level import LevelConstants
from skgrey.kernels.seasonal_model import SeasonalModel
from skgrey.kernels.seasonal_noise import NoiseConstants, seasonal_noise
from skgrey.kernels.seasons import SeasonConstants, fit_seasons

LEVELS = np.array([0.025, 0.1, 0.9, 0.975])
#: Yearly series are passed off as quarters and months, to keep the forecast from
#: seeing seasons where there are none. These are their period, length and weight.
UNSEASONAL = (4, 6, 1), (4, 8, 1.2), (4, 14, 1.2), (12, 16, 0.6), (12, 30, 0.3)
#: The starting values, in the order of the fields.
SEASONS = SeasonConstants(0.8, 0.3, 1, 6, 0.2, 1.5)
LEVEL = LevelConstants(
    0.5, -0.2, 0.3, 0.15, 30, 3.5, 20, -0.2, -1.2, -2, -0.6, 3, 1, -2, 0.3
)
NOISE = NoiseConstants(0.8, 1, 0.5, 0.7, 1, 0.01, 0.3, 0.2, 3.5)
#: How firmly the constants are held to their starting values, and the coverage to
#: its promise.
ANCHOR = 0.05
CALIBRATION = 60.0


class Task:
    """Windows of one length, whose last steps are to be forecast."""

    def __init__(self, windows, period, length, n_steps, lag, weight=1.0):
        past = windows[:, :-n_steps]
        self.values = np.asfortranarray(past[:, -length:])
        self.actual = windows[:, -n_steps:]
        self.observed = np.ones(self.values.shape, dtype=bool)
        self.parts = decompose(self.values, self.observed, period)
        self.weight = weight
        self.seasonal = lag > 1
        self.scale = np.abs(past[:, lag:] - past[:, :-lag]).mean(axis=1, keepdims=True)
        naive = past[:, np.arange(n_steps) % lag - lag]
        self.naive = [np.abs(own).mean() for own in self.errors(naive)]

    def errors(self, forecast):
        error = forecast - self.actual
        return error / (np.abs(forecast) + self.actual), error / self.scale

    def fit(self, seasons, level):
        """Return the seasonal model, and the forecast of its growth laws."""
        pattern = fit_seasons(self.parts, c=seasons)
        model = SeasonalModel.of(self.values, self.observed, pattern, level)
        return model, fit_growth(model.adjusted).forecast(self.actual.shape[1])

    def residuals(self, seasons, level):
        """Return numbers whose squares add up to about the benchmark's score."""
        model, growth = self.fit(seasons, level)
        smape, mase = self.errors(model.forecast(growth).clip(0))
        error = (smape / self.naive[0] + mase / self.naive[1]).ravel() / 2
        return error / (error**2 + 0.01) ** 0.25 * np.sqrt(self.weight / error.size)

    def interval_loss(self, fit, constants):
        """Return the log pinball loss, and a penalty for the wrong coverage."""
        noise = seasonal_noise(*fit, constants)
        misses = self.actual[..., None] - noise.quantiles(noise.centre, LEVELS).clip(0)
        pinball = misses * (LEVELS - (misses < 0)) / self.scale[..., None]
        loss = np.log(pinball.mean(axis=(0, 1))).mean()
        # A soft count, so that the loss has a gradient.
        below = 0.5 - np.tanh(10 * misses / noise.scale[..., None]).mean((0, 1)) / 2
        gaps = (below[3] - below[0] - 0.95) * 2, below[2] - below[1] - 0.8
        loss += CALIBRATION * np.square(gaps).sum()
        return loss if self.seasonal else loss / 4


def windows_of(kind, length, n_steps, rng):
    """Take the competition's own origin of each series, and one at random."""
    windows = []
    for history, future in load("M3", kind):
        if len(history) >= length:
            values = np.r_[history, future]
            for origin in len(history), rng.integers(length, len(history) + 1):
                windows.append(values[origin - length : origin + n_steps])
    return np.array(windows)


def tasks():
    rng = np.random.default_rng(0)
    for kind, period, stride in ("quarterly", 4, 1), ("monthly", 12, 2):
        for cycles, weight in (1.5, 0.3), (2, 1), (3, 1), (4, 1), (8, 0.5):
            length = int(cycles * period)
            windows = windows_of(kind, max(length, 4 * period), period, rng)
            windows = rng.permutation(windows)[::stride]
            yield Task(windows, period, length, period, period, weight)
    for period, length, weight in UNSEASONAL:
        windows = windows_of("yearly", max(length, 14), 4, rng)
        yield Task(windows, period, length, 4, 1, weight)


def around(*starts):
    """Return a function from moves, in units of the starting values, to constants."""
    start = np.concatenate(starts)
    unit = np.maximum(np.abs(start), 0.05)
    ends = np.cumsum([len(own) for own in starts])

    def constants(moves):
        parts = np.split(start + moves * unit, ends[:-1])
        return [type(own)(*part) for own, part in zip(starts, parts, strict=True)]

    return constants, np.zeros(len(start))


def fit_forecast(all_tasks):
    constants, start = around(SEASONS, LEVEL)

    def residuals(moves):
        own = [task.residuals(*constants(moves)) for task in all_tasks]
        return np.concatenate([*own, ANCHOR * moves])

    return constants(least_squares(residuals, start, max_nfev=12).x)


def fit_intervals(all_tasks, seasons, level):
    constants, start = around(NOISE)
    fits = [task.fit(seasons, level) for task in all_tasks]

    def loss(moves):
        pairs = zip(all_tasks, fits, strict=True)
        return sum(task.interval_loss(fit, *constants(moves)) for task, fit in pairs)

    options = {"maxiter": 40, "eps": 1e-5}
    return constants(minimize(loss, start, method="L-BFGS-B", options=options).x)


def write(constants):
    """Replace the defaults in the source of a class of constants."""
    path = Path(inspect.getfile(type(constants)))
    text = path.read_text("utf-8")
    for name, value in constants._asdict().items():
        text = re.sub(rf"(?m)^(    {name}: float = )\S+", rf"\g<1>{value}", text)
    path.write_text(text, "utf-8")


@np.errstate(all="ignore")
def main():
    threadpool_limits(1)
    all_tasks = list(tasks())
    forecast = fit_forecast(all_tasks)
    for own in *forecast, *fit_intervals(all_tasks, *forecast):
        rounded = type(own)(*(float(f"{value:.3g}") for value in own))
        print(rounded)
        if "--write" in sys.argv:
            write(rounded)


if __name__ == "__main__":
    main()
