"""The forms in which an extreme learning machine fits its targets."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.networks.bends import TARGET_CURVATURES, Bends
from skgrey.kernels.networks.scaling import Scaling
from skgrey.kernels.networks.table import Table

#: How strongly a straight target is preferred to a bent one, before the rows speak.
BEND_PENALTY = 1.5


@dataclass(frozen=True, eq=False)
class Outputs:
    """An output is one target under one bend, standardised."""

    bends: Bends
    scaling: Scaling
    n_bends: int

    @classmethod
    def plain(cls, table: Table, centred: bool) -> Self:
        scaling = Scaling.standard(table.y, table.capped_weights, centred)
        return cls(Bends.none(table.y.shape[1]), scaling, n_bends=1)

    @classmethod
    def bent(cls, table: Table) -> Self:
        n_bends = len(TARGET_CURVATURES)
        bends = Bends.of_targets(table.y)
        bent = bends.apply(table.y.repeat(n_bends, axis=1))
        return cls(bends, Scaling.standard(bent, table.capped_weights), n_bends)

    def apply(self, y: Array) -> Array:
        """Turn ``(row, target)`` values into ``(row, output)``."""
        return self.scaling.apply(self.bends.apply(y.repeat(self.n_bends, axis=1)))

    def undo(self, outputs: Array) -> Array:
        """Turn ``(..., output)`` into ``(..., target, bend)``, in the targets' unit."""
        return self.by_target(self.bends.undo(self.scaling.undo(outputs)))

    def by_target(self, outputs: Array) -> Array:
        """Reshape ``(..., output)`` to ``(..., target, bend)``."""
        return outputs.reshape(*outputs.shape[:-1], -1, self.n_bends)

    def log_weights(self, y: Array) -> Array:
        """Return the ``(target, bend)`` terms that make log evidence comparable."""
        # A density changes with the slope of the transformation.
        log_slope = self.bends.log_slope(y.repeat(self.n_bends, axis=1))
        log_slope += np.log(self.scaling.gain + 1e-300)
        log_prior = -BEND_PENALTY * np.log1p(self.bends.curvature)
        return self.by_target((len(y) - 1) * log_slope + log_prior)
