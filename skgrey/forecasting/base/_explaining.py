"""What fits share when they explain themselves."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import pandas as pd

from skgrey.equations import Derivation, Formula
from skgrey.panel import Table
from skgrey.results import Estimates, Note, Sequences


class Case(NamedTuple):
    """The row of a batch that is explained, and how far it is forecast."""

    row: int
    n_steps: int
    #: The drivers' table, if it has grown since the fit.
    X: Table | None


def derived(
    derivation: Derivation,
    times: pd.Index,
    coefficients: dict[str, float],
    drivers: Sequence[Hashable] = (),
) -> tuple[Sequences, Estimates]:
    """Set out a curve. The times reach from its first point to its last forecast."""
    equation = derivation.curve.equation
    columns = derivation.columns()
    definitions = derivation.definitions()
    n_rows = max(map(len, columns.values()))
    sequences = Sequences(
        times[:n_rows],
        columns,
        definitions,
        _symbols(derivation, definitions, drivers),
        "sequences" if equation.accumulates else "model_data",
    )
    roles = equation.roles()
    named = {name: roles.get(name.partition("[")[0]) for name in coefficients}
    formulas = derivation.formulas()
    estimates = Estimates(
        coefficients,
        formulas,
        _reading_notes(derivation, formulas),
        {name: role for name, role in named.items() if role},
    )
    return sequences, estimates


def numbered(letter: str, names: Sequence[Hashable]) -> str:
    """List variables by their symbols, as in "x1 = price"."""
    return "; ".join(f"{letter}{i} = {name}" for i, name in enumerate(names, 1))


def _symbols(
    derivation: Derivation, definitions: list[Formula], drivers: Sequence[Hashable]
) -> list[Note]:
    letter = derivation.letter
    letters = {"X": letter.upper(), "listed": numbered(letter, drivers)}
    accumulates = derivation.curve.equation.accumulates
    written = " ".join(own.text for own in definitions)
    applies = {
        f"symbol_{letter}": True,
        "symbol_sums": accumulates,
        "symbol_background": "z(" in written,
        "symbol_binomial": "C(" in written,
        "symbol_drivers": drivers,
    }
    return [Note(key, values=letters) for key, needed in applies.items() if needed]


def _reading_notes(derivation: Derivation, formulas: list[Formula]) -> list[Note]:
    accumulates = derivation.curve.equation.accumulates
    written = " ".join(own.text for own in formulas)
    applies = {
        "least_squares_note": accumulates,
        "symbol_time": "dt" in written,
        "straight_drivers": "dt" in written and derivation.lags,
        "curve_ends": derivation.ends,
        "stable_note": not accumulates,
        "logged_drivers": set(derivation.logged) - {0},
    }
    return [Note(key) for key, needed in applies.items() if needed]
