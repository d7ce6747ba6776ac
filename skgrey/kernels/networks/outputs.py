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
#: Rounding alone can repeat a value in this share of the rows, and in this many more.
CHANCE_SHARE = 0.1
CHANCE_REPEATS = 2
#: Times the cube of the pile, this many rows' variance counts as unexplained.
PILE_MISFIT = 35.0


@dataclass(frozen=True, eq=False)
class Outputs:
    """An output is one target under one bend, standardised.

    A likelihood for continuous values is fooled by a pile of equal ones, such as zeros.
    It rewards a bend for stretching them, though they stay equal, and it takes a fit
    through the few other rows for an absence of noise. Both rewards are taken back.
    """

    bends: Bends
    scaling: Scaling
    n_bends: int
    #: For each output, the size of its pile, from 0 to 1.
    pile: Array

    @classmethod
    def plain(cls, table: Table, centred: bool) -> Self:
        scaling = Scaling.standard(table.y, table.capped_weights, centred)
        n_targets = table.y.shape[1]
        return cls(Bends.none(n_targets), scaling, n_bends=1, pile=np.zeros(n_targets))

    @classmethod
    def bent(cls, table: Table) -> Self:
        n_bends = len(TARGET_CURVATURES)
        bends = Bends.of_targets(table.y)
        bent = bends.apply(table.y.repeat(n_bends, axis=1))
        scaling = Scaling.standard(bent, table.capped_weights)
        piles = [_pile(target, table.weights) for target in table.y.T]
        return cls(bends, scaling, n_bends, np.repeat(piles, n_bends))

    @property
    def least_misfit(self) -> Array:
        """Each output's sum of squares that no fit can explain."""
        return PILE_MISFIT * self.pile**3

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
        # A row gains at most this much log slope from a bend.
        stretch = np.log1p(self.bends.curvature)
        log_prior = -(BEND_PENALTY + len(y) * self.pile) * stretch
        return self.by_target((len(y) - 1) * log_slope + log_prior)


def _pile(target: Array, weights: Array) -> float:
    """Say how often the commonest value recurs: 0 if by chance, and 1 if always."""
    values, groups = np.unique(target, return_inverse=True)
    # One heavy row is no pile.
    heaviest = np.zeros(len(values))
    np.maximum.at(heaviest, groups, weights)
    repeats = np.bincount(groups, weights) - heaviest
    share = (repeats.max() - CHANCE_REPEATS) / weights.sum()
    return max(share - CHANCE_SHARE, 0) / (1 - CHANCE_SHARE)
