"""Series that drive each other."""

from typing import Any

import numpy as np

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    Case,
    Needs,
    Remark,
    document,
    guard,
    of_row,
)
from skgrey.forecasting.grey._system_formulas import system_formulas, system_sequences
from skgrey.kernels.degeneracy import TOLERANCE, misfits
from skgrey.kernels.system import fit_system
from skgrey.panel import Batch, Table
from skgrey.results import (
    Estimates,
    Explanation,
    Note,
)

SYSTEM_TOLERANCE = 2.0


class SystemFit(BatchFit):
    """Each row is one column of y. It fits the whole system, and keeps its part."""

    def __init__(self, batch: Batch, bounds: Bounds, terms: Array) -> None:
        super().__init__(batch, bounds)
        self._names = batch.source.table.columns
        self._terms = terms
        self._own = np.arange(len(batch)), batch.series // batch.source.n_ids
        values = batch.variables[..., -len(self._names) :].swapaxes(1, 2)
        self._uncovered: Array = np.logical_or.reduce(np.isnan(values), axis=-1)
        self.unfitted: Array = np.logical_or.reduce(self._uncovered, axis=1)
        self._system = fit_system(values, terms)

    @property
    def is_unsound(self) -> Array:
        too_short = self.batch.observed.sum(axis=1) <= self._terms.sum(axis=1).max()
        return too_short | misfits(self.batch.values, self._fitted())

    def is_proven(self) -> Array:
        return self.unfitted  # these are refused, and not replaced

    def _fitted(self) -> Array:
        return self._system.path(self.batch.length)[self._own]

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._system.path(self.batch.length + n_steps)[self._own][:, -n_steps:]

    def _remarks(self) -> list[Remark]:
        return [
            Remark("unfitted", self.unfitted),
            Remark("one_column", np.full(len(self.batch), len(self._names) == 1)),
        ]

    def why_blank(self, row: int, n_steps: int, X: Table | None) -> str | None:
        if not self.unfitted[row]:
            return None
        name = self._names[self._uncovered[row].argmax()]
        return (
            f"starts earlier or ends later than {name!r}, which drives it. Keep the "
            "times that all columns have, as with y.dropna()."
        )

    def coefficients(self) -> Coefficients:
        keys = [*(f"a[{name}]" for name in self._names), "b", "c"]
        own = self._system.coef[self._own]
        used = np.flatnonzero(self._terms.any(axis=0))
        return {keys[j]: own[:, [j]] for j in used}

    def _explain(self, case: Case) -> Explanation:
        row = case.row
        values = self.batch.variables[row, :, -len(self._names) :].T
        sequences = system_sequences(values, self.batch.labels(row), self._names)
        n_times = self.batch.length + case.n_steps
        formulas = system_formulas(self._system.of_row(row), self._terms, n_times)
        notes = [Note("system_note", values={"number": self._own[1][row] + 1})]
        estimates = Estimates(of_row(self.coefficients(), row), formulas, notes)
        return Explanation((sequences, estimates))


@document
class MGM(BasePanelForecaster):
    """MGM(1,m), for series that drive each other: the columns of y.

    Least squares fits the vector equation ``x(k) = A z(k) + b``, and the forecast
    solves ``X' = A X + b``. With m columns it needs m + 2 points. In a panel, each id
    is a system of its own. ``coef_`` has a row for each equation.

    Parameters
    ----------
    terms : array of bool of shape (m, m + 1), optional
        For each equation, which columns it uses, and last whether it has a constant.
        The other coefficients are held at 0.
    trend : bool, default=False
        Add a term ``c k`` to each equation.
    %(fallback)s
    %(output)s

    Examples
    --------
    >>> from skgrey import MGM
    >>> y = [[20, 10], [22, 12], [25, 13], [27, 15], [31, 16], [34, 19], [38, 21]]
    >>> MGM().fit(y).predict(fh=[1]).round(1)
    array([[43. , 22.3]])
    """

    _rules = {"trend": (True, False), "fallback": (True, False)}

    def __init__(
        self,
        terms: Any = None,
        *,
        trend: bool = False,
        fallback: bool = True,
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.terms = terms
        self.trend = trend
        self.fallback = fallback
        super().__init__(domain, nonnegative, errors)

    def _own_needs(self) -> Needs:
        return Needs.points(4, joint=True, footprint=4)

    def _fit_batch(self, batch: Batch, bounds: Bounds) -> BatchFit:
        terms = self._terms(len(batch.source.table.columns))
        fit = SystemFit(batch, bounds, terms)
        setting = "fallback=False" if self.fallback else None
        # Accumulations are nearly collinear, so a system strays far more often.
        tolerance = SYSTEM_TOLERANCE if len(terms) > 1 else TOLERANCE
        return guard(fit, setting, fit.is_unsound, tolerance)

    def _terms(self, m: int) -> Array:
        terms = np.ones((m, m + 1)) if self.terms is None else np.asarray(self.terms)
        if terms.shape != (m, m + 1) or not np.isin(terms, [0, 1]).all():
            raise ValueError(
                f"terms must hold 0 or 1 in {m} rows of {m + 1}: for each column of y, "
                f"the columns that drive it and then the constant; got {self.terms!r}."
            )
        return np.c_[terms, np.full(m, self.trend)].astype(bool)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"trend": True}]
