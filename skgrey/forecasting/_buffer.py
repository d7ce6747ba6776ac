"""Buffer operators, which smooth or sharpen a series before a grey model."""

from typing import Any

import numpy as np
import pandas as pd
from sktime.transformations.base import BaseTransformer

from skgrey._checks import Whole, check_params
from skgrey.panel import Container, as_frame, read_table, read_values
from skgrey.panel._labels import is_native
from skgrey.panel._values import plain


def _in_time_order(frame: pd.DataFrame) -> pd.DataFrame:
    """Tidy a table as the forecasters do, unless it is in order already."""
    index = frame.index
    if (
        index.is_monotonic_increasing
        and index.is_unique
        and is_native(index.get_level_values(-1))
    ):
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
        self.kind, self.mean, self.order = kind, mean, order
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

    def _transform(self, X: pd.DataFrame, y: Any = None) -> pd.DataFrame:
        check_params(
            self,
            {
                "kind": ("weakening", "strengthening"),
                "mean": ("arithmetic", "weighted", "geometric"),
                "order": (Whole(1, 100),),
            },
        )
        values = pd.DataFrame(read_values(X, "X").T)
        if (self.kind == "strengthening" or self.mean == "geometric") and (
            values <= 0
        ).any(axis=None):
            row, column = np.argwhere(values <= 0)[0]
            raise ValueError(
                f"X holds {values.iat[row, column]} at {plain(X.index[row])}, and this "
                "operator needs positive values. Add "
                "a constant, or weaken arithmetically."
            )
        ids = np.zeros(len(X), dtype=int)
        if isinstance(X.index, pd.MultiIndex):
            ids = values.groupby(list(X.index.codes[:-1])).ngroup().to_numpy()
        weights = values.notna() * 1.0
        if self.mean == "weighted":
            weights *= weights.groupby(ids).cumsum()

        def remaining_sum(terms: pd.DataFrame) -> pd.DataFrame:
            return terms[::-1].groupby(ids[::-1]).cumsum()[::-1]

        for _ in range(self.order):
            terms = np.log(values) if self.mean == "geometric" else values
            means = remaining_sum(terms * weights) / remaining_sum(weights)
            means = np.exp(means) if self.mean == "geometric" else means
            values = means if self.kind == "weakening" else values**2 / means
        return pd.DataFrame(values.to_numpy(), X.index, X.columns)

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"mean": "weighted", "order": 2}]
