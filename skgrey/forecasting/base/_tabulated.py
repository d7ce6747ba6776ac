"""The predictive distribution as an object of skpro, which is optional."""

from typing import Any

import numpy as np
import pandas as pd
from skpro.distributions.base import BaseDistribution

from skgrey._typing import Array
from skgrey.kernels import tabulated


class Tabulated(BaseDistribution):
    """Distributions given by ``(row, column, level)`` quantiles."""

    _tags = {
        "capabilities:exact": ["mean", "var", "energy", "pdf", "cdf", "ppf"],
        "distr:measuretype": "mixed",
        "distr:paramtype": "nonparametric",
        "broadcast_init": "off",
    }

    def __init__(
        self,
        quantiles: Array,
        index: pd.Index | None = None,
        columns: pd.Index | None = None,
    ) -> None:
        self.quantiles = quantiles
        super().__init__(index=index, columns=columns)

    def _subset_params(
        self, rowidx: Any, colidx: Any, coerce_scalar: bool = False
    ) -> dict[str, Array]:
        if coerce_scalar:
            return {"quantiles": self.quantiles[rowidx, colidx]}
        rows = slice(None) if rowidx is None else rowidx
        columns = slice(None) if colidx is None else colidx
        return {"quantiles": self.quantiles[rows][:, columns]}

    def _mean(self) -> Array:
        return tabulated.expectation(self.quantiles)

    def _var(self) -> Array:
        return tabulated.variance(self.quantiles)

    def _ppf(self, p: Array) -> Array:
        return tabulated.quantile(self.quantiles, np.asarray(p, float))

    def _cdf(self, x: Array) -> Array:
        return tabulated.probability(self.quantiles, np.asarray(x, float))[0]

    def _pdf(self, x: Array) -> Array:
        return tabulated.probability(self.quantiles, np.asarray(x, float))[1]

    def _energy_self(self) -> Array:
        return self._over_columns(tabulated.distance_within(self.quantiles))

    def _energy_x(self, x: Array) -> Array:
        distances = tabulated.distance_from(self.quantiles, np.asarray(x, float))
        return self._over_columns(distances)

    def _over_columns(self, distances: Array) -> Array:
        return distances.sum(axis=1) if self.ndim else distances
