"""The ways of making criteria comparable before they are ranked."""

from dataclasses import dataclass

import numpy as np

from skgrey._checks import check
from skgrey._typing import Array
from skgrey.analysis._sheet import Sheet
from skgrey.kernels.criteria import Scale


@dataclass(frozen=True, eq=False)
class Normaliser:
    """Puts fitted and new rows alike on the scale of the fitted ones."""

    how: str
    scale: Scale
    #: The other criteria have no scale, so every row is ideal on them.
    varies: Array

    def __post_init__(self) -> None:
        check("normalise", self.how, "minmax", "ratio", "none")
        if self.how == "none" and (self.scale.is_cost | self.scale.is_target).any():
            raise ValueError(
                'normalise="none" takes values on which more is already better. Leave '
                'out cost and target, or use normalise="minmax".'
            )

    def normalise(self, sheet: Sheet) -> Array:
        """Return the cells on a scale where more is better."""
        if self.how == "none":
            return sheet.values
        if self.how == "ratio":
            self._check_signs(sheet)
            normalised = self.scale.by_ratio(sheet.values)
        else:
            normalised = self.scale.by_range(sheet.values)
        return np.where(self.varies[:, None], normalised, 1)

    def gaps(self, normalised: Array) -> Array:
        """Return how far each normalised cell is from the ideal."""
        ideal = self.scale.high if self.how == "none" else 1
        return ideal - normalised

    def _check_signs(self, sheet: Sheet) -> None:
        too_low = np.where(self.scale.is_cost, sheet.values <= 0, sheet.values < 0)
        unusable = too_low & ~self.scale.is_target & self.varies[:, None]
        if unusable.any():
            raise ValueError(
                f'X is not positive {sheet.place(unusable)}, so normalise="ratio" has '
                'no meaning. Use normalise="minmax".'
            )
