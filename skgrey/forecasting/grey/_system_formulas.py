"""MGM(1,m) as a paper sets it out."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.equations import Formula, digits_needed
from skgrey.forecasting.base import numbered
from skgrey.kernels.accumulation import accumulate, background
from skgrey.kernels.system import System, march
from skgrey.results import Note, Sequences


def system_sequences(
    values: Array, times: pd.Index, names: Sequence[Hashable]
) -> Sequences:
    """Tabulate ``(variable, time)`` values with their sums and background values."""
    columns = {}
    for number, series in enumerate(values, 1):
        sums = accumulate(series)
        columns[f"x{number}(k)"] = series
        columns[f"X{number}(k)"] = sums
        columns[f"z{number}(k)"] = np.append(np.nan, background(sums))
    definitions = [
        Formula("X_j(k) = Σ_(i=1)^k x_j(i)"),
        Formula("z_j(k) = 0.5 X_j(k) + 0.5 X_j(k-1)"),
    ]
    notes = [Note("system_symbols", values={"listed": numbered("x", names)})]
    return Sequences(times, columns, definitions, notes)


def system_formulas(system: System, terms: Array, n_times: int) -> list[Formula]:
    """Write one system's regressions, and the exact step that solves them."""
    numbers = range(1, len(terms) + 1)
    step = system.step * system.units / system.units.mT

    def path(rounded: Callable[[Array], Array]) -> Array:
        return march(rounded(step), system.start, n_times)

    digits = digits_needed(path)
    regressors = [*(f"z{j}(k)" for j in numbers), "", "k"]
    states = [*(f"X̂{j}(k)" for j in numbers), "", "k"]
    regressions = [
        f"x{j}(k) = {_sum(coef * used, regressors, digits)}"
        for j, coef, used in zip(numbers, system.coef[0], terms, strict=True)
    ]
    instant = [*(f"X{j}" for j in numbers), "", "t"]
    whitened = [
        f"dX{j}/dt = {_sum(coef * used, instant, digits)}"
        for j, coef, used in zip(numbers, system.coef[0], terms, strict=True)
    ]
    responses = [f"X̂{j}(k+1) = {_sum(step[0, j - 1], states, digits)}" for j in numbers]
    return [
        *_introduced(regressions, "grey_equation"),
        *_introduced(whitened, "whitened_equation"),
        *_introduced([*responses, "X̂_j(1) = x_j(1)"], "response"),
        Formula("x̂_j(k) = X̂_j(k) - X̂_j(k-1)", "restoring"),
    ]


def _sum(coefficients: Array, symbols: list[str], digits: int) -> str:
    pairs = zip(coefficients, symbols, strict=True)
    terms = [f"{value:.{digits}g} {symbol}".strip() for value, symbol in pairs if value]
    return " + ".join(terms).replace("+ -", "- ") or "0"


def _introduced(equations: list[str], label: str) -> list[Formula]:
    return [Formula(equations[0], label), *map(Formula, equations[1:])]
