"""Each method's own working, for one series."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey._typing import Array


@dataclass(frozen=True, eq=False)
class MarkovChain:
    """States are numbered from 1, and are 0 at a time that was not observed."""

    times: pd.Index
    base_fit: Array
    #: Shares of the fit if ``relative``, and otherwise of the mean absolute value.
    errors: Array
    relative: bool
    edges: Array
    states: Array
    #: Shape ``(steps, from, to)``.
    transitions: Array

    @property
    def midpoints(self) -> Array:
        return (self.edges[:-1] + self.edges[1:]) / 2


@dataclass(frozen=True, eq=False)
class ResidualCorrection:
    times: pd.Index
    base_fit: Array
    residuals: Array
    corrections: Array


@dataclass(frozen=True, eq=False)
class Laws:
    """Each field holds the exponential law's value and then the linear law's."""

    raw_rate: Array
    rate: Array
    damping: Array
    momentum: Array


@dataclass(frozen=True, eq=False)
class Seasons:
    """A value is its trend times a factor, plus an offset."""

    #: The times of the next cycle.
    times: pd.Index
    factors: Array
    offsets: Array
    #: Whether they were shrunk as far as they are in doubt.
    shrunk: bool = True


@dataclass(frozen=True, eq=False)
class DriverEffects:
    """The arrays hold one value per driver."""

    drivers: list[Hashable]
    elasticities: Array
    #: Where each logarithm goes on as a straight line.
    knees: Array
    #: Each driver's own forecast for the next step.
    expected: Array
    target_knee: float


@dataclass(frozen=True, eq=False)
class GreyNumbers:
    times: pd.Index
    kernel: Array
    kernel_fit: Array
    greyness: Array
    greyness_fit: Array
    #: Whether they are those of the bounds' logarithms.
    logged: bool


@dataclass(frozen=True, eq=False)
class Lags:
    """Both dictionaries are by sequence: "target", or "kernel" and "greyness"."""

    drivers: list[Hashable]
    chosen: dict[str, Array]
    #: Shape ``(driver, lag)``, NaN where not tried. Empty if nothing was searched.
    scores: dict[str, Array]
    #: Whether scores are minus the log evidence, and not the mean relative error.
    by_evidence: bool


@dataclass(frozen=True, eq=False)
class Members:
    names: list[str]
    weights: Array
    #: Mean relative errors.
    fit_errors: Array
    next_forecasts: Array


@dataclass(frozen=True, eq=False)
class Buffered:
    times: pd.Index
    values: Array


@dataclass(frozen=True, eq=False)
class Convergence:
    """A swarm's best fitness, or a network's loss, by iteration."""

    curve: Array
    by_evidence: bool

    @classmethod
    def of(cls, regressor: object) -> "Convergence | None":
        """Read it from a fitted regressor, if that has one."""
        loss_curve = getattr(regressor, "loss_curve_", None)
        curve = getattr(regressor, "convergence_curve_", loss_curve)
        if curve is None:
            return None
        return cls(np.asarray(curve), getattr(regressor, "fitness", None) == "evidence")


Working = (
    Buffered
    | MarkovChain
    | ResidualCorrection
    | Laws
    | Seasons
    | GreyNumbers
    | Lags
    | DriverEffects
    | Members
)
