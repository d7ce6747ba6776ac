"""Train the network of AutoGreyForecaster, which also sets everyone's intervals.

Run ``python benchmarks/train_auto.py FOLDER`` with JAX and Optax installed. The folder
holds ``world_bank.csv.xz`` and ``kolada_tune.csv.xz``. It takes some minutes, and
rewrites the weights in ``skgrey/kernels/networks``.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
import simulations
import teacher
import training_windows as source
from scipy.special import ndtri
from training_windows import BLOCK, HORIZON

from skgrey.kernels.changes import MEMORY, Changes, describe
from skgrey.kernels.laws import growth_of
from skgrey.kernels.networks import adviser
from skgrey.kernels.pooling import company_of

HIDDEN = 64
POOLED_HIDDEN = 48
SHARED = 16
N_BLOCKS = 60_000
BLOCKS_PER_STEP = 24
N_STEPS = 9000
LEARNING_RATE = 3e-3
DECAY = 0.05
BLUR = 0.12
#: The share of the training blocks that is drawn from each source.
MIX = {
    "kolada": 0.22,
    "world_bank": 0.12,
    "m3": 0.36,
    "totals": 0.11,
    "growth": 0.08,
    "crossings": 0.03,
    "levelling": 0.04,
    "accidents": 0.04,
}
#: The tail probabilities of the quantiles that are trained, and their weights.
TAILS = {0.005: 2.0, 0.025: 3.0, 0.1: 1.5, 0.25: 0.5}
INTERVAL_WEIGHT = 0.3
#: The weights of the steps ahead: statistics are forecast less far than competitions.
NEAR = np.r_[1, 1, 1, 0.15, 0.1, 0.1, np.full(HORIZON - 6, 0.03)]
FAR = np.r_[np.ones(6), np.full(HORIZON - 6, 0.1)]
#: Steep growth cannot last, so only its first steps count.
FIRST = np.r_[1, 0.5, 0.3, 0.05, 0.03, 0.02, np.zeros(HORIZON - 6)]
#: The steps over which quantiles are trained and the teacher is heard.
N_CLOSE = 6
#: The weight of a step's distance from the teacher, beside that of its error.
TEACHING = {"kolada": 1.0, "world_bank": 0.35, "m3": 1.0, "totals": 1.0}


class Examples(NamedTuple):
    """Every array is ``(row, ...)``, and values are in units of the row's level."""

    seen: Changes
    compared: np.ndarray
    n_others: np.ndarray
    #: Which of its block's pools the row is in.
    pool: np.ndarray
    floor: np.ndarray
    actual: np.ndarray
    taught: np.ndarray
    #: The weights of each step's errors, distance from the teacher, and quantiles.
    absolute: np.ndarray
    percentage: np.ndarray
    teaching: np.ndarray
    spread: np.ndarray


def percentage_error(actual, forecast):
    return abs(forecast - actual) / (abs(forecast) + abs(actual) + 0.001)


def examples(blocks, step_weights, rng, *, teaching=0.0, intervals=True):
    """Describe the windows, and weigh their errors against the naive forecast's."""
    n_blocks = len(blocks.values)
    whole = blocks.values.reshape(n_blocks * BLOCK, -1)
    history = source.shortened(blocks.values[..., :MEMORY], rng).reshape(-1, MEMORY)
    seen = describe(history)
    # Some blocks are split, so that small pools are learnt too.
    n_pools = rng.choice([1, 2, 3, 6], (n_blocks, 1), p=[0.75, 0.1, 0.1, 0.05])
    pool = (np.arange(BLOCK) % n_pools).ravel()
    company = company_of(seen, pool + BLOCK * np.arange(n_blocks).repeat(BLOCK))

    whole = whole / seen.level
    last = seen.last / seen.level
    counted = np.isfinite(whole[:, MEMORY:]) * step_weights
    actual = np.where(counted, whole[:, MEMORY:], last)
    subjects = blocks.subject.repeat(BLOCK)

    def against_naive(weights, naive_errors):
        errors = np.bincount(subjects, (weights * naive_errors).sum(axis=1))
        return weights * ((np.bincount(subjects) / (errors + 1e-9))[subjects, None])

    # As in MASE, but no single leap from a flat series may outweigh all the rest.
    miss = np.abs(actual - last)
    scale = np.nanmean(np.abs(np.diff(whole[:, :MEMORY])), 1, keepdims=True)
    scale = np.maximum(scale, miss[:, :N_CLOSE].max(axis=1, keepdims=True) / 30)
    moving = counted * (seen.stride > 1e-5)
    absolute = against_naive(moving / (scale + 1e-9), miss)
    percentage = against_naive(moving, percentage_error(actual, last))
    taught = teacher.forecast(history, N_CLOSE).clip(0) / seen.level
    heard = (absolute + percentage / (abs(last) + 1))[:, :N_CLOSE] / 2
    close = counted[:, :N_CLOSE] / step_weights[:N_CLOSE].sum()
    # The floor must not excuse a forecast that fails to cross zero.
    crosses = (actual < 0).any(axis=1, keepdims=True)
    floored = (np.nanmin(history, axis=1, keepdims=True) >= 0) & ~crosses
    found = Examples(
        seen=seen._replace(last=last, level=np.ones_like(last)),
        compared=company.features,
        n_others=company.n_others,
        pool=pool,
        floor=np.where(floored, 0, -np.inf),
        actual=actual,
        taught=np.nan_to_num(taught),
        absolute=absolute,
        percentage=percentage,
        teaching=teaching * np.isfinite(taught) * heard,
        spread=intervals * close,
    )
    return jax.tree.map(
        lambda x: x.astype(np.float32).reshape(n_blocks, BLOCK, -1), found
    )


def training_set(world_bank, kolada, years, totals, rng):
    count = {name: int(share * N_BLOCKS) for name, share in MIX.items()}

    def statistics(table, name):
        blocks = source.statistics(table, count[name], rng)
        return examples(blocks, NEAR, rng, teaching=TEACHING[name])

    def competition(series, name):
        blocks = source.unrelated(series, count[name], rng)
        return examples(blocks, FAR, rng, teaching=TEACHING[name])

    def simulated(shape, name, step_weights, intervals):
        blocks = shape(simulations.Dice(count[name], rng))
        return examples(blocks, step_weights, rng, intervals=intervals)

    unstruck = source.unrelated(years, count["accidents"], rng)
    parts = [
        statistics(kolada, "kolada"),
        statistics(world_bank, "world_bank"),
        competition(years, "m3"),
        competition(totals, "totals"),
        simulated(simulations.unbroken_growth, "growth", FIRST, intervals=False),
        simulated(simulations.crossings, "crossings", NEAR, intervals=True),
        simulated(simulations.levelling_off, "levelling", FAR, intervals=False),
        examples(simulations.with_accidents(unstruck, rng), FAR, rng, intervals=False),
    ]
    return jax.tree.map(lambda *own: np.concatenate(own), *parts)


def initial_weights(data, rng):
    n_scores = sum(adviser.WIDTHS)
    shapes = {
        "first": (data.seen.features.shape[-1], HIDDEN),
        "second": (HIDDEN, HIDDEN),
        "scores": (HIDDEN, n_scores),
        "compare": (HIDDEN + data.compared.shape[-1], POOLED_HIDDEN),
        "share": (POOLED_HIDDEN, SHARED),
        "inform": (POOLED_HIDDEN + SHARED, POOLED_HIDDEN),
        "correct": (POOLED_HIDDEN, n_scores),
    }
    weights = {}
    for name, (n_in, n_out) in shapes.items():
        gain = 0.05 if n_out == n_scores else 1.0
        weights[name] = rng.normal(0, gain / np.sqrt(n_in), (n_in, n_out))
        weights[f"{name}_bias"] = np.zeros(n_out)
    return jax.tree.map(jnp.asarray, weights)


def point_loss(forecast, rows):
    # A little of the error below the floor is kept, lest forecasts sink there freely.
    floored = jnp.maximum(forecast, rows.floor)
    absolute = abs(floored - rows.actual) + 0.1 * (floored - forecast)
    percentage = percentage_error(rows.actual, floored)
    errors = (rows.absolute * absolute + rows.percentage * percentage).sum(axis=1) / 2
    # One wild forecast must not wreck a step of training.
    return (100 * jnp.log1p(errors / 100)).mean()


def teacher_loss(forecast, rows):
    """Return the distance from the teacher, which holds until evidence outweighs it."""
    distance = abs(jnp.maximum(forecast, rows.floor) - rows.taught)
    return (10 * jnp.log1p((rows.teaching * distance).sum(axis=1) / 10)).mean()


def interval_loss(growth, forecast, rows):
    """Return the pinball loss, on a scale that keeps quantiles but tames outliers."""
    forecast = jax.lax.stop_gradient(forecast)
    size = jnp.maximum(rows.seen.side * forecast, 1)
    unit = 0.1 * rows.seen.stride + 1e-4
    error = jnp.arcsinh((rows.actual[:, :N_CLOSE] - forecast) / size / unit)
    loss = 0
    for tail, weight in TAILS.items():
        for side, sign in enumerate([-1, 1]):
            reach = growth.doubt.reach(side, -ndtri(tail), N_CLOSE)
            beyond = sign * error - jnp.arcsinh(reach / unit)
            loss += weight * jnp.maximum((1 - tail) * beyond, -tail * beyond)
    return (rows.spread * loss).sum(axis=1).mean()


def loss(weights, blocks):
    together = blocks.pool == blocks.pool.swapaxes(1, 2)
    averaging = together / together.sum(axis=-1, keepdims=True)

    def mean(values):
        by_block = values.reshape(len(averaging), BLOCK, -1)
        return (averaging @ by_block).reshape(values.shape)

    rows = jax.tree.map(lambda x: x.reshape(-1, x.shape[-1]), blocks)
    total = 0
    for company in None, adviser.Company(rows.compared, rows.n_others, mean):
        advice = adviser.advise(rows.seen.features, company, weights)
        growth = growth_of(rows.seen, advice)
        forecast = growth.forecast(HORIZON)
        total += point_loss(forecast, rows)
        close = forecast[:, :N_CLOSE]
        total += INTERVAL_WEIGHT * interval_loss(growth, close, rows)
        if company is None:
            total += teacher_loss(close, rows)
    return total


def blurred(blocks, rng):
    """Add noise to what the network sees, lest it recognise single years by heart."""
    features = blocks.seen.features
    noise = BLUR * rng.standard_normal(features.shape, np.float32)
    return blocks._replace(seen=blocks.seen._replace(features=features + noise))


def train(data, rng):
    schedule = optax.warmup_cosine_decay_schedule(0, LEARNING_RATE, 200, N_STEPS)
    optimiser = optax.chain(
        optax.zero_nans(),
        optax.clip_by_global_norm(1.0),
        optax.adamw(schedule, weight_decay=DECAY),
    )

    @jax.jit
    def step(weights, state, blocks):
        gradient = jax.grad(loss)(weights, blocks)
        updates, state = optimiser.update(gradient, state, weights)
        return optax.apply_updates(weights, updates), state

    weights = initial_weights(data, rng)
    state = optimiser.init(weights)
    for chosen in rng.integers(len(data.pool), size=(N_STEPS, BLOCKS_PER_STEP)):
        blocks = jax.tree.map(lambda x, chosen=chosen: x[chosen], data)
        weights, state = step(weights, state, blurred(blocks, rng))
    return jax.tree.map(np.asarray, weights)


def main(folder):
    rng = np.random.default_rng(0)
    tables = source.tuning_tables(folder)
    data = training_set(*tables, source.m3_years(), source.m3_totals(), rng)
    path = Path(adviser.__file__).with_name(adviser.WEIGHTS_FILE)
    np.savez(path, **train(data, rng))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
