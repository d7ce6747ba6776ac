"""A forecaster behind a buffer operator."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from typing import Any, Protocol

import numpy as np
from sktime.base import _HeterogenousMetaEstimator

from skgrey._typing import Array, Coefficients
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Bounds,
    Case,
    native,
    takes_drivers,
)
from skgrey.panel import Batch, Table
from skgrey.results import (
    Buffered,
    Explanation,
    Model,
)


class Operator(Protocol):
    @property
    def needs_positive(self) -> bool: ...

    @property
    def formula(self) -> str: ...

    def check_params(self) -> None: ...

    def buffer(self, values: Array, ids: Array) -> Array: ...


class BufferedFit(BatchFit):
    """The base's curve, with the uncertainty of the series as it was observed."""

    def __init__(
        self, batch: Batch, bounds: Bounds, base: BatchFit, formula: str
    ) -> None:
        super().__init__(batch, bounds)
        self._formula = formula
        self.base = base
        self.parts = [base]

    def _fitted(self) -> Array:
        return self.base.fitted()

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self.base.distribution(n_steps, X).unbounded

    def coefficients(self) -> Coefficients:
        return self.base.coefficients()

    def _explain(self, case: Case) -> Explanation:
        buffered = Buffered(
            self.batch.labels(case.row), self.base.batch.actual[case.row], self._formula
        )
        return self.base.explain(case).preceded_by(buffered)


class BufferedForecaster(_HeterogenousMetaEstimator, BasePanelForecaster):
    """What ``BufferOperator() * forecaster`` gives for one of skgrey's forecasters.

    An operator rewrites the whole past whenever a value is added, and it hides noise.
    So, unlike a plain pipeline, this buffers afresh at each update and each fold, and
    takes its intervals from the observed values.

    Parameters
    ----------
    steps : list of two (name, estimator) pairs
        The operator and the forecaster. Tune them as ``GM11__window`` and so on.

    Examples
    --------
    >>> from skgrey import GM11, BufferOperator
    >>> model = (BufferOperator(order=2) * GM11()).fit([10155, 12588, 23480, 35388])
    >>> model.coef_.round(3)["a"].item()
    -0.09
    """

    _tags = {"capability:exogenous": True}
    _steps_attr = "steps"

    def __init__(self, steps: list[tuple[str, Any]]) -> None:
        self.steps = steps
        forecaster = self._forecaster
        super().__init__(None, forecaster.nonnegative, forecaster.errors)
        self.set_tags(**{"capability:exogenous": takes_drivers(forecaster)})

    @property
    def _operator(self) -> Operator:
        return self.steps[0][1]

    @property
    def _forecaster(self) -> BasePanelForecaster:
        return native(self.steps[1][1])

    def set_params(self, **params: Any) -> "BufferedForecaster":
        """Set the parameters of either step."""
        return super().set_params(**params).reset()

    def _parts(self) -> list[BasePanelForecaster]:
        return [self._forecaster]

    def describe(self) -> Model:
        operator = Model.of(self._operator)
        code = f"{operator.code} * {self._forecaster.describe().code}"
        return replace(super().describe(), settings=operator.settings, code=code)

    def check_params(self) -> None:
        super().check_params()
        self._operator.check_params()

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        observed, to_buffer = tee(batches)
        bases = self._forecaster.fit_batches(map(self._buffered, to_buffer))
        bounds_of = self._bounds_rule()
        for batch, base in zip(observed, bases, strict=True):
            yield BufferedFit(batch, bounds_of(batch), base, self._operator.formula)

    def _buffered(self, batch: Batch) -> Batch:
        faulty = self._operator.needs_positive & (batch.actual <= 0)
        if faulty.any():
            row, time = np.argwhere(faulty)[0]
            raise batch.source.fault(
                batch.series[row],
                f"has {batch.values[row, time]:g} at {batch.labels(row)[time]}, and "
                "this operator needs positive values. Add a constant, or weaken "
                "arithmetically.",
            )
        cells = np.where(batch.observed[..., None], batch.variables, np.nan)
        by_time = cells.swapaxes(0, 1)
        columns = by_time.reshape(batch.length, -1)
        buffered = self._operator.buffer(columns, np.zeros(batch.length, dtype=int))
        return batch.with_cells(buffered.reshape(by_time.shape).swapaxes(0, 1))

    @property
    def steps_(self) -> list[tuple[str, Any]]:
        """The operator, which learns nothing, and the fitted forecaster."""
        (operator_name, operator), (name, _) = self.steps
        return [(operator_name, operator), (name, self.forecaster_)]

    @property
    def forecaster_(self) -> Any:
        """The forecaster, fitted to the buffered series."""
        table = self.panel_fit_.table
        buffered = self._operator.buffer(table.values.T, table.owners)
        return self._refitted(self._forecaster, replace(table, values=buffered.T))
