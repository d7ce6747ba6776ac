"""Whether one model's count of wins over another could be chance."""

import numpy as np
from scipy.special import bdtrc

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE
from skgrey.reports.sections._wording import Wording

SIGNIFICANCE = 0.05
#: With fewer cases, even winning all of them is not significant.
FEWEST_DECISIVE = 6


def lead_over(own: Array, other: Array, actual: Array) -> Array:
    """Return how much closer one prediction is, and zero if only by rounding."""
    lead = np.abs(other - actual) - np.abs(own - actual)
    return np.where(np.abs(lead) <= NOISE * np.abs(own), 0, lead)


def is_level(errors: Array, others: Array | float) -> Array:
    """Mark the mean errors that differ by rounding alone."""
    return np.isclose(errors, others, rtol=NOISE, atol=0)


def sign_test(words: Wording, n_won: int, n_lost: int) -> str:
    """Give the two-sided p-value, and say how to read it."""
    p = min(1, 2 * bdtrc(max(n_won, n_lost) - 1, n_won + n_lost, 0.5))
    written = "< 0.001" if p < 0.001 else f"= {p:.3f}"
    return words.say("decisive" if p < SIGNIFICANCE else "indecisive", p=written)
