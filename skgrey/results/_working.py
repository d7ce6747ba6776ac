"""Each method's own working, for one series."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.results._explanation import Working


@dataclass(frozen=True, eq=False)
class Corrected:
    """A base model's forecasts, and their corrections."""

    times: pd.Index
    base: Array
    corrections: Array


@dataclass(frozen=True, eq=False)
class MarkovChain(Working):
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
    #: The mean absolute value.
    unit: float
    #: Whether all states share in a correction, and not the winner alone.
    weighted: bool
    ahead: Corrected

    @property
    def departures(self) -> Array:
        """Count the transitions that were observed, as ``(steps, from)``."""
        n_steps, n_states, _ = self.transitions.shape
        starts = [
            self.states[:-steps][self.states[steps:] > 0]
            for steps in range(1, n_steps + 1)
        ]
        return np.array(
            [np.bincount(own, minlength=n_states + 1)[1:] for own in starts]
        )

    @property
    def midpoints(self) -> Array:
        return (self.edges[:-1] + self.edges[1:]) / 2


@dataclass(frozen=True, eq=False)
class ResidualCorrection(Working):
    times: pd.Index
    base_fit: Array
    residuals: Array
    corrections: Array
    ahead: Corrected


@dataclass(frozen=True, eq=False)
class Harmonics(Working):
    """A Fourier series, with the coefficients of each harmonic from the constant on."""

    period: int
    cosines: Array
    sines: Array


@dataclass(frozen=True, eq=False)
class Laws(Working):
    """Each field holds the exponential law's value and then the linear law's."""

    raw_rate: Array
    rate: Array
    damping: Array
    momentum: Array


@dataclass(frozen=True, eq=False)
class Seasons(Working):
    """A value is its trend times a factor, plus an offset."""

    #: The times of the next cycle.
    times: pd.Index
    factors: Array
    offsets: Array
    #: Whether they were shrunk as far as they are in doubt.
    shrunk: bool = True


@dataclass(frozen=True, eq=False)
class DriverEffects(Working):
    """The arrays are ``(driver[, step ahead])``."""

    drivers: list[Hashable]
    elasticities: Array
    #: Where each logarithm goes on as a straight line.
    knees: Array
    times: pd.Index
    #: Blank where a driver's value was not given.
    given: Array
    #: Each driver's own forecast.
    expected: Array
    target_knee: float


@dataclass(frozen=True, eq=False)
class GreyNumbers(Working):
    times: pd.Index
    kernel: Array
    kernel_fit: Array
    greyness: Array
    greyness_fit: Array
    #: Where in its interval each kernel lies, and the greyness of a unit of width.
    centroid: Array
    scale: Array
    #: Whether they are those of the bounds' logarithms.
    logged: bool


@dataclass(frozen=True, eq=False)
class Lags(Working):
    """Both dictionaries are by sequence: "target", or "kernel" and "greyness"."""

    drivers: list[Hashable]
    chosen: dict[str, Array]
    #: Shape ``(driver, lag)``, NaN where not tried. Empty if nothing was searched.
    scores: dict[str, Array]
    #: Whether scores are minus the log evidence, and not the mean relative error.
    by_evidence: bool


@dataclass(frozen=True, eq=False)
class Members(Working):
    names: list[str]
    weights: Array
    #: Mean relative errors.
    fit_errors: Array
    next_forecasts: Array
    #: Whether the regressor learnt from forecasts, as changes from the last value.
    from_forecasts: bool


@dataclass(frozen=True, eq=False)
class Buffered(Working):
    times: pd.Index
    values: Array
    formula: str


@dataclass(frozen=True, eq=False)
class Convergence(Working):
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
