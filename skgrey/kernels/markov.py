"""A Markov chain over the errors of a fit. States are numbered from 0."""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import NOISE, magnitude, times

#: A larger relative error says that the fit is near zero, not how far it is off.
LARGEST_RELATIVE_ERROR = 3.0


def fit_errors(values: Array, fitted: Array) -> tuple[Array, Array]:
    """Return the errors as shares, and which series have relative ones.

    The other series have residuals as a share of their mean absolute value.
    """
    residuals, size = values - fitted, magnitude(values)
    meaningful = (fitted > NOISE * size) & (
        np.abs(residuals) <= LARGEST_RELATIVE_ERROR * fitted
    )
    relative = meaningful.all(axis=-1, keepdims=True)
    return residuals / (
        fitted if relative.all() else np.where(relative, fitted, size)
    ), relative


def equal_edges(errors: Array, n_states: int) -> Array:
    """Cut the errors' range, widened to whole percent, into equal states."""
    low = np.floor((errors.min(axis=-1, keepdims=True) + NOISE) * 100) / 100
    high = np.ceil((errors.max(axis=-1, keepdims=True) - NOISE) * 100) / 100
    return low + times(high - low, np.linspace(0, 1, n_states + 1))


def quantile_edges(errors: Array, n_states: int) -> Array:
    """Cut the errors into states of equal frequency."""
    shares = np.linspace(0, 1, n_states + 1)
    return np.moveaxis(np.quantile(errors, shares, axis=-1), 0, -1)


def classify(errors: Array, edges: Array) -> Array:
    """Assign right-closed states; the outer two take whatever lies beyond them."""
    states = np.zeros_like(errors, dtype=np.int8)
    for inner in range(1, edges.shape[-1] - 1):
        states += errors > edges[..., inner, None] + NOISE
    return states


def transitions(states: Array, n_states: int, n_steps: int) -> Array:
    """Estimate the 1..n_steps step matrices, as ``(series, step, from, to)``.

    A state with no observed successor gets a uniform row, so it favours none.
    """
    visits = np.arange(n_states, dtype=np.int8)[:, None, None] == states.T
    counts = np.zeros((n_steps, n_states, n_states, len(states)))
    for step in range(1, n_steps + 1):
        pairs = visits[:, None, :-step] & visits[None, :, step:]
        counts[step - 1] = pairs.sum(axis=2, dtype=np.min_scalar_type(states.shape[1]))
    counts += counts.sum(axis=2, keepdims=True) == 0
    counts /= counts.sum(axis=2, keepdims=True)
    return np.moveaxis(counts, -1, 0)


def walk(
    states: Array, matrices: Array, midpoints: Array, n_ahead: int, weighted: bool
) -> tuple[Array, Array]:
    """Return the votes ``(series, ahead, state)`` and the corrections they give.

    Each step's result joins the history and votes in later steps: the winning state,
    or with ``weighted`` the shares of the vote.
    """
    matrices, midpoints = np.moveaxis(matrices, 0, -1), midpoints.T
    n_steps, n_states = matrices.shape[:2]
    labels = np.arange(n_states)[:, None]
    recent = [(labels == state) * 1.0 for state in states.T[::-1][:n_steps]]
    # Ties go to the smallest correction, and then to the lower state.
    size = np.abs(midpoints)
    handicap = NOISE * (size / (size.max(axis=0) + NOISE) + labels / 1000)
    votes = np.empty((n_ahead, n_states, len(states)))
    corrections = np.empty((n_ahead, len(states)))
    for ahead, vote in enumerate(votes):
        vote[:] = sum(
            np.einsum("fs,fts->ts", seen, matrix)
            for seen, matrix in zip(recent, matrices, strict=False)
        )
        if weighted:
            result = vote / vote.sum(axis=0)
        else:
            score = vote - handicap
            result = (score == score.max(axis=0)) * 1.0
        corrections[ahead] = np.einsum("ts,ts->s", result, midpoints)
        recent = [result, *recent[: n_steps - 1]]
    return np.moveaxis(votes, -1, 0), corrections.T
