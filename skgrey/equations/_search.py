"""Choosing an equation's settings for each series."""

from dataclasses import dataclass, replace

import numpy as np

from skgrey._typing import Array
from skgrey.equations._equation import Equation
from skgrey.equations._sample import Sample
from skgrey.kernels.arrays import NOISE, magnitude

#: Refinement rounds, shared among the settings searched.
N_ROUNDS = 6
#: The usual settings stay unless others cut the error to a share that eases with the
#: length: these lengths and shares were chosen on M3.
REQUIRED_GAIN = (5, 18), (0.25, 0.8)
MIN_LENGTH = 5


def search(equation: Equation, sample: Sample) -> Equation:
    """Return the equation with a value per series for each setting that is "auto".

    Candidates are fitted without the newest points and judged half on those, so a
    setting cannot win by fit alone.
    """
    searches = equation.searches()
    if not searches:
        return equation
    n_series = len(sample.values)
    usual = {
        name: np.full((n_series, 1), float(s.usual)) for name, s in searches.items()
    }
    textbook = equation.with_settings(**usual)
    if sample.length < MIN_LENGTH:
        return textbook

    textbook_error = _error(textbook, sample)
    best = _Leader(textbook, textbook_error)
    for name, own in searches.items():
        best = best.challenged(name, np.tile(own.grid, (n_series, 1)), sample)
        for halvings in range(max(2, N_ROUNDS // len(searches))):
            distances = np.array([-own.step, own.step]) / 2**halvings
            nearby = getattr(best.equation, name) + distances
            best = best.challenged(name, nearby.clip(own.low, own.high), sample)

    share = np.interp(sample.length, *REQUIRED_GAIN)
    accepted = (best.error < share * textbook_error)[:, None]
    chosen = {
        name: np.where(accepted, getattr(best.equation, name), usual[name])
        for name in searches
    }
    return equation.with_settings(**chosen)


@dataclass(frozen=True, eq=False)
class _Leader:
    """Each series' best settings so far, and their error."""

    equation: Equation
    error: Array

    def challenged(self, name: str, candidates: Array, sample: Sample) -> "_Leader":
        """Try ``(series, candidate)`` values for one setting."""
        candidates = np.asfortranarray(candidates, float)
        trial = self.equation.take(np.s_[:, None])
        trial = trial.with_settings(**{name: candidates[..., None]})
        errors = _error(trial, sample.map(lambda values: values[:, None]))
        value = getattr(self.equation, name)[:, 0]
        error = self.error
        for candidate, own_error in zip(candidates.T, errors.T, strict=True):
            better = own_error < error - NOISE
            value = np.where(better, candidate, value)
            error = np.where(better, own_error, error)
        return _Leader(self.equation.with_settings(**{name: value[:, None]}), error)


def _error(equation: Equation, sample: Sample) -> Array:
    values = sample.values
    n_held = max(1, sample.length // 4)
    curve = equation.fit(replace(sample, values=values[..., :-n_held]))
    errors = np.abs(curve.path(n_held) - values)
    fit_error = errors[..., 1:-n_held].mean(axis=-1)
    forecast_error = errors[..., -n_held:].mean(axis=-1)
    error = (fit_error + forecast_error) / magnitude(values)[..., 0]
    return np.fmin(error, np.inf)  # NaN loses
