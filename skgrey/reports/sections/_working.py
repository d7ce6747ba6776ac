"""Each method's own working, as tables."""

from collections.abc import Iterable
from functools import singledispatch

import numpy as np
import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording
from skgrey.results import (
    Buffered,
    DriverEffects,
    GreyNumbers,
    Lags,
    Laws,
    MarkovChain,
    Members,
    ResidualCorrection,
    Seasons,
    Working,
)

#: Tables by their phrase keys.
Tables = dict[str, pd.DataFrame]


def working_sections(words: Wording, working: Iterable[Working]) -> list[Section]:
    return [
        words.section(key, table, _explanation(words, own))
        for own in working
        for key, table in _tables(own).items()
    ]


def _explanation(words: Wording, working: Working) -> list[str]:
    match working:
        case Laws():
            return [words.say("laws_note")]
        case Members():
            return [words.say("members_note")]
        case Seasons():
            return [words.say("seasons_note" if working.shrunk else "indices_note")]
        case DriverEffects():
            return [words.say("driver_effects_note", knee=working.target_knee)]
    return []


@singledispatch
def _tables(working: Working) -> Tables:
    raise NotImplementedError(type(working))


@_tables.register
def _(chain: MarkovChain) -> Tables:
    n_steps, n_states, _ = chain.transitions.shape
    states = pd.RangeIndex(1, n_states + 1, name="state")
    ranges = {
        "from_percent": 100 * chain.edges[:-1],
        "to_percent": 100 * chain.edges[1:],
        "midpoint_percent": 100 * chain.midpoints,
    }
    observed = chain.states > 0
    sequence = {
        "base_fit": chain.base_fit[observed],
        "deviation_percent": 100 * chain.errors[observed],
        "state": chain.states[observed],
    }
    levels = range(1, n_steps + 1), states
    origins = pd.MultiIndex.from_product(levels, names=["steps", "from_state"])
    matrices = chain.transitions.reshape(len(origins), n_states)
    key = "markov_states" if chain.relative else "markov_states_additive"
    return {
        key: pd.DataFrame(ranges, states),
        "markov_sequence": pd.DataFrame(sequence, chain.times[observed]),
        "markov_transitions": pd.DataFrame(matrices, origins, states),
        "markov_votes": _votes(chain, states),
    }


def _votes(chain: MarkovChain, states: pd.Index) -> pd.DataFrame:
    latest = zip(chain.times.astype(str)[::-1], chain.states[::-1], strict=True)
    rows = {
        f"{time} ({state})": matrix[state - 1]
        for matrix, (time, state) in zip(chain.transitions, latest, strict=False)
        if state
    }
    rows["total"] = np.sum(list(rows.values()), axis=0)
    return pd.DataFrame(rows, states).T.rename_axis("voter")


@_tables.register
def _(working: ResidualCorrection) -> Tables:
    columns = {
        "base_fit": working.base_fit,
        "residual": working.residuals,
        "correction": working.corrections,
    }
    return {"residual_correction": pd.DataFrame(columns, working.times)}


@_tables.register
def _(laws: Laws) -> Tables:
    columns = {
        "raw_rate": laws.raw_rate,
        "rate_g": laws.rate,
        "damping_d": laws.damping,
        "momentum_m": laws.momentum,
    }
    return {"laws": pd.DataFrame(columns, pd.Index(["E", "L"], name="law"))}


@_tables.register
def _(seasons: Seasons) -> Tables:
    columns = {"factor": seasons.factors, "offset": seasons.offsets}
    return {"seasons": pd.DataFrame(columns, seasons.times)}


@_tables.register
def _(buffered: Buffered) -> Tables:
    return {"buffered": pd.DataFrame({"value": buffered.values}, buffered.times)}


@_tables.register
def _(numbers: GreyNumbers) -> Tables:
    columns = {
        "kernel": numbers.kernel,
        "kernel_fit": numbers.kernel_fit,
        "greyness": numbers.greyness,
        "greyness_fit": numbers.greyness_fit,
    }
    key = "log_grey_numbers" if numbers.logged else "grey_numbers"
    return {key: pd.DataFrame(columns, numbers.times)}


@_tables.register
def _(lags: Lags) -> Tables:
    drivers = pd.Index(lags.drivers, name="driver", tupleize_cols=False)
    columns = {"number": np.arange(1, len(drivers) + 1)}
    columns |= {f"{name}_lag": chosen for name, chosen in lags.chosen.items()}
    tables = {"lags": pd.DataFrame(columns, drivers)}
    if lags.scores:
        n_lags = next(iter(lags.scores.values())).shape[1]
        index = pd.MultiIndex.from_product(
            [drivers, range(n_lags)], names=["driver", "lag"]
        )
        scores = pd.DataFrame({k: own.ravel() for k, own in lags.scores.items()}, index)
        key = "lag_evidence" if lags.by_evidence else "lag_errors"
        tables[key] = scores.dropna(how="all")
    return tables


@_tables.register
def _(members: Members) -> Tables:
    columns = {
        "weight": members.weights,
        "fit_percent": 100 * members.fit_errors,
        "next_forecast": members.next_forecasts,
    }
    return {"members": pd.DataFrame(columns, pd.Index(members.names, name="member"))}


@_tables.register
def _(effects: DriverEffects) -> Tables:
    columns = {
        "elasticity": effects.elasticities,
        "knee": effects.knees,
        "expected": effects.expected,
    }
    drivers = pd.Index(effects.drivers, name="driver", tupleize_cols=False)
    return {"driver_effects": pd.DataFrame(columns, drivers)}
