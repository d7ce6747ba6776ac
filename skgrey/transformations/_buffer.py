"""Buffer operators, which smooth or sharpen a series before a grey model."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sktime.forecasting.base import BaseForecaster
from sktime.transformations.base import BaseTransformer

from skgrey._checks import Whole, check_params
from skgrey._typing import Array
from skgrey.forecasting.base import BasePanelForecaster
from skgrey.panel import Container, as_frame, is_native, plain, read_table, read_values
from skgrey.transformations._buffered import BufferedForecaster

_RULES = {
    "kind": ("weakening", "strengthening"),
    "mean": ("arithmetic", "weighted", "geometric"),
    "order": (Whole(1, 100),),
}


def _in_time_order(frame: pd.DataFrame) -> pd.DataFrame:
    """Tidy a table as the forecasters do, unless it is in order already."""
    index = frame.index
    in_order = index.is_monotonic_increasing and index.is_unique
    if in_order and is_native(index.get_level_values(-1)):
        return frame
    return read_table(frame, "X").to_frame()


class BufferOperator(BaseTransformer):
    """Liu Sifeng's weakening and strengthening buffer operators.

    Weakening replaces each value with the mean of itself and all later values, which
    calms a trend that is not expected to last. Strengthening divides its square by
    that mean. The last value never changes, and forecasts are not transformed back.

    Parameters
    ----------
    kind : {"weakening", "strengthening"}, default="weakening"
    mean : {"arithmetic", "weighted", "geometric"}, default="arithmetic"
        "weighted" gives the k-th value of the series the weight k.
    order : int, default=1
        How many times the operator is applied.

    Examples
    --------
    >>> import pandas as pd
    >>> from skgrey import GM11, BufferOperator
    >>> y = pd.Series([10155, 12588, 23480, 35388], index=range(1983, 1987))
    >>> BufferOperator(order=2).fit_transform(y).round().tolist()
    [27261.0, 29547.0, 32411.0, 35388.0]
    >>> (BufferOperator(order=2) * GM11()).fit(y).predict(fh=[1]).round(-1).to_dict()
    {1987: 38710.0}
    """

    _tags = {
        "authors": "skgrey developers",
        "maintainers": "skgrey developers",
        "X_inner_mtype": ["pd.DataFrame", "pd-multiindex", "pd_multiindex_hier"],
        "fit_is_empty": True,
        "skip-inverse-transform": True,
        "transform-returns-same-time-index": True,
        "capability:missing_values": True,
        "capability:categorical_in_X": False,
    }

    def __init__(
        self, kind: str = "weakening", mean: str = "arithmetic", order: int = 1
    ) -> None:
        self.kind = kind
        self.mean = mean
        self.order = order
        super().__init__()

    def transform(self, X: Any, y: Any = None) -> Any:
        """Return the buffered series, oldest first."""
        if isinstance(X, list | tuple) and np.ndim(X[:1]) == 1:
            X = np.asarray(X, dtype=float)
        if not isinstance(X, pd.Series | pd.DataFrame) or Container(X).mtype:
            return super().transform(X, y)
        self.check_is_fitted()
        frame = _in_time_order(as_frame(X, "X"))
        # sktime's checks are slow on text ids; they are needed to refuse categories.
        numeric = all(map(pd.api.types.is_numeric_dtype, set(frame.dtypes)))
        buffered = self._transform(frame) if numeric else super().transform(frame, y)
        return Container(X).pandas(buffered)

    def update(self, X: Any, y: Any = None, update_params: bool = True) -> Self:
        """Refuse to pass on new values alone, since they change the earlier ones."""
        if update_params:
            raise ValueError(
                "New values change everything that BufferOperator has passed on, so "
                "this pipeline cannot be updated. Fit it again, or put the operator "
                "directly before a skgrey forecaster, as in BufferOperator() * GM11()."
            )
        return super().update(X, y, update_params)

    def __mul__(self, other: Any) -> Any:
        """Put the operator before a forecaster or another transformer."""
        # Ours may stand in a pipeline, a search or a multiplexer.
        parts = (
            [other, *other.get_params().values()]
            if isinstance(other, BaseForecaster)
            else []
        )
        if not any(isinstance(part, BasePanelForecaster) for part in parts):
            return super().__mul__(other)
        return BufferedForecaster(
            [(type(s).__name__, s.clone()) for s in (self, other)]
        )

    @property
    def needs_positive(self) -> bool:
        """Whether the operator is defined for positive values only."""
        return self.kind == "strengthening" or self.mean == "geometric"

    @property
    def formula(self) -> str:
        """One pass of the operator over the series y, as reports print it."""
        mean = {
            "arithmetic": "(Σ_(i=k)^n y(i))/(n - k + 1)",
            "weighted": "(Σ_(i=k)^n i y(i))/(Σ_(i=k)^n i)",
            "geometric": "exp((Σ_(i=k)^n ln y(i))/(n - k + 1))",
        }[self.mean]
        return (
            f"x(k) = {mean}" if self.kind == "weakening" else f"x(k) = y(k)^2/({mean})"
        )

    def check_params(self) -> None:
        """Raise if a parameter has a value that it does not allow."""
        check_params(self, _RULES)

    def buffer(self, values: Array, ids: Array) -> Array:
        """Buffer ``(time, column)`` values; rows of one id are one series."""
        buffered = pd.DataFrame(values)
        weights = buffered.notna() * 1.0
        if self.mean == "weighted":
            weights *= weights.groupby(ids).cumsum()

        def remaining_sum(terms: pd.DataFrame) -> pd.DataFrame:
            return terms[::-1].groupby(ids[::-1]).cumsum()[::-1]

        geometric = self.mean == "geometric"
        for _ in range(self.order):
            terms = np.log(buffered) if geometric else buffered
            means = remaining_sum(terms * weights) / remaining_sum(weights)
            means = np.exp(means) if geometric else means
            buffered = means if self.kind == "weakening" else buffered**2 / means
        return buffered.to_numpy()

    def _transform(self, X: pd.DataFrame, y: Any = None) -> pd.DataFrame:
        self.check_params()
        values = read_values(X, "X").T
        if self.needs_positive and (values <= 0).any():
            row, column = np.argwhere(values <= 0)[0]
            raise ValueError(
                f"X holds {values[row, column]} at {plain(X.index[row])}, and this "
                "operator needs positive values. Add a constant, or weaken "
                "arithmetically."
            )
        ids = np.zeros(len(X), dtype=int)
        if isinstance(X.index, pd.MultiIndex):
            ids = pd.Series(ids).groupby(list(X.index.codes[:-1])).ngroup().to_numpy()
        return pd.DataFrame(self.buffer(values, ids), X.index, X.columns)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"mean": "weighted", "order": 2}]
