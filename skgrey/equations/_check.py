"""Testing an equation before it is used."""

import re

import numpy as np

from skgrey.equations._equation import Equation
from skgrey.equations._formula import spell_out
from skgrey.equations._sample import Sample
from skgrey.equations._search import search
from skgrey.kernels.arrays import magnitude, mean

N_KNOWN = 10
N_AHEAD = 3
#: A regression only approximates its differential equation, so this much may be left.
DISCRETISATION = 0.05


def check_equation(equation: Equation) -> None:
    """Raise an AssertionError that says what is wrong with an equation, if anything.

    On a few smooth, growing series it checks that the formula names the coefficients,
    that the response has the right shape and solves the regression, and that neither
    the horizon, the unit nor the other series in a batch change the result.

    Parameters
    ----------
    equation : Equation

    Examples
    --------
    >>> from skgrey.equations import Continuous, check_equation
    >>> check_equation(Continuous(order=0.8))
    """
    equation.check_settings()
    sample = _example(n_drivers=2 * equation.uses_drivers)
    with np.errstate(all="ignore"):
        equation = search(equation, sample)
        _check_formula(equation, sample)
        _check_path(equation, sample)
        _check_batches(equation, sample)
        _check_unit(equation, sample)
        _check_response(equation, sample)


def _example(n_drivers: int) -> Sample:
    rng = np.random.default_rng(0)
    changes = rng.normal(0.04, 0.01, (1 + n_drivers, 3, N_KNOWN + N_AHEAD))
    target, *drivers = 10 * np.exp(changes.cumsum(axis=-1))
    return Sample(target[:, :N_KNOWN], tuple(drivers))


def _require(condition: bool | np.bool_, equation: Equation, fault: str) -> None:
    if not condition:
        raise AssertionError(f"{type(equation).__name__}: {fault}")


def _check_formula(equation: Equation, sample: Sample) -> None:
    formula = spell_out(equation.formula, len(sample.drivers))
    written = set(re.findall(r"{(\w+)}", formula)) - equation.settings().keys()
    fitted = set(equation.fit(sample).coef)
    fault = f"the formula names {sorted(written)}, but the regression {sorted(fitted)}."
    _require(written == fitted, equation, fault)


def _check_path(equation: Equation, sample: Sample) -> None:
    curve = equation.fit(sample)
    path = curve.path(N_AHEAD)
    shape = len(sample.values), N_KNOWN + N_AHEAD
    fault = f"the response has the shape {path.shape}; expected {shape}."
    _require(path.shape == shape, equation, fault)
    _require(np.isfinite(path).all(), equation, "the response is not finite.")
    same = np.allclose(curve.path(0), path[:, :N_KNOWN])
    _require(same, equation, "the fitted values depend on the horizon.")


def _check_batches(equation: Equation, sample: Sample) -> None:
    together = equation.fit(sample).path(N_AHEAD)
    row = np.array([1])
    alone = equation.take(row).fit(sample.map(lambda values: values[row]))
    same = np.allclose(alone.path(N_AHEAD), together[row])
    _require(same, equation, "a series depends on the others. Reduce along axis -1.")
    nested = equation.take(np.s_[:, None]).fit(sample.map(lambda v: v[:, None]))
    same = np.allclose(nested.path(N_AHEAD), together[:, None])
    _require(same, equation, "searches need more axes. Index time as [..., k].")


def _check_unit(equation: Equation, sample: Sample) -> None:
    path = equation.fit(sample).path(N_AHEAD)
    scaled = equation.fit(sample.map(lambda values: 1000 * values)).path(N_AHEAD)
    same = np.allclose(scaled / 1000, path, rtol=1e-4)
    _require(same, equation, "the result depends on the unit of the data.")


def _check_response(equation: Equation, sample: Sample) -> None:
    curve = equation.fit(sample)
    response = equation.respond(curve.coef, curve.accumulated, N_KNOWN)
    columns, target = equation.regression(Sample(response, curve.accumulated.drivers))
    explained = sum(curve.coef[name] * column for name, column in columns.items())
    left = mean(np.abs(target - explained)) / magnitude(sample.values)
    fault = f"the response misses its own regression by {left.max():.0%} of the data."
    _require(left.max() < DISCRETISATION, equation, fault)
