"""The windows on which the network of AutoGreyForecaster is trained.

They come in blocks of series that end at one time, so that pooling is learnt too.
"""

from typing import NamedTuple

import numpy as np
from competitions import load
from numpy.lib.stride_tricks import sliding_window_view
from windows import held_out_indicators, read_statistics

from skgrey.kernels.changes import MEMORY

BLOCK = 32
HORIZON = 15
#: The latest moves, which a disguise leaves in their order.
IN_ORDER = 5
LENGTHS = np.array(
    [3, 4, 4, 5, 5, 6, 6, 6, 6, 7, 8, 8, 8, 9, 10, 11, 12, 12, 12, 14, 16, 16, 16]
)


class Blocks(NamedTuple):
    """Shape ``(block, series, time)``: ``MEMORY`` points, and those that followed."""

    values: np.ndarray
    #: Shape ``(block,)``. Errors are measured against the naive ones of one subject.
    subject: np.ndarray


def all_windows(table, least_known=6):
    """Return ``(row, origin, time)`` windows, and mark those that can be used."""
    padded = np.pad(table, [(0, 0), (MEMORY, HORIZON)], constant_values=np.nan)
    windows = sliding_window_view(padded, MEMORY + HORIZON, axis=1)
    needed = windows[..., MEMORY - least_known : MEMORY + 1]
    return windows, np.isfinite(needed).all(axis=-1)


def statistics(table, n_blocks, rng):
    """Draw blocks of places that share an indicator and an origin."""
    names = table.index.unique(0)
    blocks = []
    subjects = []
    for subject, name in enumerate(names):
        windows, usable = all_windows(table.loc[name].to_numpy())
        origins = np.flatnonzero(usable.sum(axis=0) >= 16)
        if not len(origins):
            continue
        for origin in rng.choice(origins, n_blocks // len(names)):
            places = rng.permutation(np.flatnonzero(usable[:, origin]))
            blocks.append(windows[np.resize(places, BLOCK), origin])
            subjects.append(subject)
    return Blocks(np.array(blocks), np.array(subjects))


def unrelated(series, n_blocks, rng):
    """Draw blocks of windows that have nothing in common."""
    width = max(map(len, series))
    table = np.array([np.r_[np.full(width - len(x), np.nan), x] for x in series])
    windows, usable = all_windows(table)
    rows, origins = np.nonzero(usable)
    # Each series counts alike, however long it is.
    chances = 1 / usable.sum(axis=1)[rows]
    chosen = rng.choice(len(rows), (n_blocks, BLOCK), p=chances / chances.sum())
    drawn = windows[rows[chosen], origins[chosen]]
    positive = ~(drawn <= 0).any(axis=-1, keepdims=True)
    varied = np.exp(disguised(np.log(np.where(positive, drawn, 1)), rng))
    return Blocks(np.where(positive, varied, drawn), np.zeros(n_blocks, int))


def disguised(logs, rng):
    """Vary windows of logarithms, lest a few series and their years be learnt by heart.

    The older moves are shuffled, some of another series' moves are mixed in, and all
    are made larger or smaller.
    """
    shape = *logs.shape[:2], 1
    moves = np.diff(logs, prepend=np.nan)
    older = moves[..., : MEMORY - IN_ORDER]
    # Blanks stay in front.
    order = np.argsort(np.isfinite(older) * rng.uniform(1, 2, older.shape))
    older[:] = np.take_along_axis(older, order, axis=-1)
    moves = np.nan_to_num(moves)
    size = np.abs(moves[..., : MEMORY + 6]).mean(axis=-1, keepdims=True) + 1e-3
    moves += rng.uniform(-0.3, 0.5, shape) * size * np.roll(moves / size, 1, axis=0)
    moves *= np.exp(rng.normal(0.1, 0.4, shape))
    return np.where(np.isnan(logs), np.nan, moves.cumsum(axis=-1))


def m3_years():
    return [np.r_[history, future] for history, future in load("M3")]


def m3_totals():
    """Return the yearly totals of the quarterly and monthly series."""
    totals = []
    for kind, period in ("quarterly", 4), ("monthly", 12):
        for history, future in load("M3", kind):
            values = np.r_[history, future]
            totals.append(values[len(values) % period :].reshape(-1, period).sum(1))
    return [years for years in totals if len(years) >= 9]


def shortened(history, rng):
    """Blank the start of ``(block, series, time)`` histories, and all before a gap."""
    n_blocks = len(history)
    lengths = np.where(
        rng.random((n_blocks, 1, 1)) < 0.85,
        rng.choice(LENGTHS, (n_blocks, 1, 1)),
        rng.choice(LENGTHS, (n_blocks, BLOCK, 1)),
    )
    unbroken = np.logical_and.accumulate(np.isfinite(history[..., ::-1]), axis=-1)
    kept = unbroken & (np.arange(MEMORY) < lengths)
    return np.where(kept[..., ::-1], history, np.nan)


def tuning_tables(folder):
    """Return the World Bank's and Kolada's indicators that may be trained on."""
    world_bank = read_statistics(folder / "world_bank.csv.xz")
    held_out = world_bank.index.isin(held_out_indicators(world_bank), level=0)
    return world_bank[~held_out], read_statistics(folder / "kolada_tune.csv.xz")
