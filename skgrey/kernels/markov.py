"""A Markov chain over the errors of a fit.

States are numbered from 0. A blank value has a blank error and the state -1, which is
neither counted nor votes.
"""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, magnitude, times

#: A larger relative error says that the fit is near zero, not how far it is off.
LARGEST_RELATIVE_ERROR = 3.0


def error_unit(values: Array) -> Array:
    """Return the mean absolute value of what was observed."""
    blank = np.isnan(values)
    if not blank.any():
        return magnitude(values)
    return magnitude(np.where(blank, 0, values)) / (~blank).mean(axis=-1, keepdims=True)


def fit_errors(values: Array, fitted: Array) -> tuple[Array, Array]:
    """Return the errors as shares, and which series have relative ones.

    The other series have residuals as a share of their mean absolute value.
    """
    residuals = values - fitted
    blank = np.isnan(values)
    size = error_unit(values)
    positive = fitted > NOISE * size
    moderate = np.abs(residuals) <= LARGEST_RELATIVE_ERROR * fitted
    relative = (blank | positive & moderate).all(axis=-1, keepdims=True)
    unit = fitted if relative.all() else np.where(relative, fitted, size)
    return residuals / unit, relative


def equal_edges(errors: Array, n_states: int) -> Array:
    """Cut the errors' range, widened to whole percent, into equal states."""
    low = np.floor((np.fmin.reduce(errors, axis=-1, keepdims=True) + NOISE) * 100) / 100
    high = np.ceil((np.fmax.reduce(errors, axis=-1, keepdims=True) - NOISE) * 100) / 100
    return low + times(high - low, np.arange(n_states + 1) / n_states)


def quantile_edges(errors: Array, n_states: int) -> Array:
    """Cut the errors into states of equal frequency."""
    shares = np.linspace(0, 1, n_states + 1)
    quantile = np.nanquantile if np.isnan(errors).any() else np.quantile
    return np.moveaxis(quantile(errors, shares, axis=-1), 0, -1)


def classify(errors: Array, edges: Array) -> Array:
    """Assign right-closed states; the outer two take whatever lies beyond them."""
    states = -np.isnan(errors).astype(np.int8)
    for inner in range(1, edges.shape[-1] - 1):
        states += errors > edges[..., inner, None] + NOISE
    return states


def transitions(states: Array, n_states: int, n_steps: int) -> Array:
    """Estimate the 1..n_steps step matrices, as ``(series, step, from, to)``.

    A state with no observed successor gets a uniform row, so it favours none.
    """
    # The series run along the last axis here, as the other axes are too short to
    # vectorise, and the counts use the smallest type that holds them.
    n_series, n_times = states.shape
    count_type = np.min_scalar_type(n_times)
    visits = np.arange(n_states, dtype=np.int8)[:, None, None] == states.T
    counts = np.zeros((n_steps, n_states, n_states, n_series))
    for step in range(1, n_steps + 1):
        pairs = visits[:, None, :-step] & visits[None, :, step:]
        counts[step - 1] = pairs.sum(axis=2, dtype=count_type)
    never_left = counts.sum(axis=2, keepdims=True) == 0
    counts += never_left
    counts /= counts.sum(axis=2, keepdims=True)
    return counts.transpose(3, 0, 1, 2)


def walk(
    states: Array, matrices: Array, midpoints: Array, n_ahead: int, weighted: bool
) -> tuple[Array, Array]:
    """Return the votes ``(series, ahead, state)`` and the corrections they give.

    Each step's result joins the history and votes in later steps: the winning state,
    or with ``weighted`` the shares of the vote.
    """
    # As in transitions, the series run along the last axis.
    matrices = matrices.transpose(1, 2, 3, 0)
    midpoints = midpoints.T
    n_steps, n_states, _, n_series = matrices.shape
    handicap = _tie_breaker(midpoints)

    # The newest time comes first, after room for those to be predicted.
    known = states.T[::-1][:n_steps, None] == np.arange(n_states)[:, None]
    history = np.zeros((n_ahead + n_steps, n_states, n_series))
    history[n_ahead : n_ahead + len(known)] = known

    votes = np.empty((n_ahead, n_states, n_series))
    for ahead, newest in enumerate(range(n_ahead, 0, -1)):
        # The state k steps back votes with the matrix of k steps.
        recent = history[newest : newest + n_steps]
        vote = np.einsum("kfs,kfts->ts", recent, matrices, out=votes[ahead])
        result = vote / vote.sum(axis=0) if weighted else _winner(vote - handicap)
        history[newest - 1] = result
    corrections = np.einsum("ats,ts->as", history[:n_ahead][::-1], midpoints)
    return votes.transpose(2, 0, 1), corrections.T


def _tie_breaker(midpoints: Array) -> Array:
    """Return handicaps that favour the smallest correction, then the lower state."""
    size = np.abs(midpoints)
    labels = np.arange(len(midpoints))[:, None]
    return NOISE * (size / (size.max(axis=0) + NOISE) + labels / 1000)


def _winner(scores: Array) -> Array:
    return scores == scores.max(axis=0)
