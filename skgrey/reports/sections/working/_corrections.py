"""The working of corrections, by a Markov chain or by a model of the residuals."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.figures import draw_states
from skgrey.reports.sections._wording import Wording
from skgrey.results import Formula, Harmonics, MarkovChain, ResidualCorrection

_UNOBSERVED = "*"


def markov_chain(words: Wording, chain: MarkovChain) -> list[Section]:
    states = pd.RangeIndex(1, len(chain.edges), name="state")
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
    key = "markov_states" if chain.relative else "markov_states_additive"
    return [
        words.section(key, pd.DataFrame(ranges, states), [words.say("outer_states")]),
        words.section("markov_sequence", pd.DataFrame(sequence, chain.times[observed])),
        words.figure("markov_figure", partial(draw_states, chain)),
        _transitions(words, chain, states),
        _votes(words, chain, states),
        _markov_forecast(words, chain),
    ]


def _transitions(words: Wording, chain: MarkovChain, states: pd.Index) -> Section:
    levels = range(1, len(chain.transitions) + 1), states
    origins = pd.MultiIndex.from_product(levels, names=["steps", "from_state"])
    matrices = pd.DataFrame(
        chain.transitions.reshape(len(origins), -1), origins, states
    )
    counts = chain.departures.ravel()
    section = words.section("markov_transitions", matrices)
    assert section.table is not None
    marked = section.table.copy()
    marked[words.say("departures")] = [f"{n}{_UNOBSERVED * (not n)}" for n in counts]
    text = [] if counts.all() else [words.say("unobserved_rows", mark=_UNOBSERVED)]
    return replace(section, table=marked, data=section.table, text=text)


def _votes(words: Wording, chain: MarkovChain, states: pd.Index) -> Section:
    latest = chain.times.astype(str)[::-1], chain.states[::-1]
    voters = zip(chain.transitions, chain.departures, *latest, strict=False)
    rows = {}
    marks = {}
    for matrix, counts, time, state in voters:
        if state:
            label = f"{time} ({state})"
            rows[label] = matrix[state - 1]
            marks[label] = label + _UNOBSERVED * (not counts[state - 1])
    rows["total"] = np.sum(list(rows.values()), axis=0)
    table = pd.DataFrame(rows, states).T.rename_axis("voter")
    rule = "weighted_votes" if chain.weighted else "winning_vote"
    section = words.section("markov_votes", table, [words.say(rule)])
    assert section.table is not None
    return replace(section, table=section.table.rename(index=marks), data=section.table)


def _markov_forecast(words: Wording, chain: MarkovChain) -> Section:
    ahead = chain.ahead
    unit = ahead.base if chain.relative else chain.unit
    columns = {
        "base_forecast": ahead.base,
        "correction_percent": 100 * ahead.corrections,
        "corrected": ahead.base + unit * ahead.corrections,
    }
    added = f"B(k) + {chain.unit:.6g} m(k)"
    formula = Formula(f"F(k) = {'B(k) (1 + m(k))' if chain.relative else added}")
    table = pd.DataFrame(columns, ahead.times)
    return words.section(
        "markov_forecast", table, [words.say("markov_symbols")], [formula]
    )


def residuals(words: Wording, working: ResidualCorrection) -> Section:
    ahead = working.ahead
    columns = {
        "base_fit": np.append(working.base_fit, ahead.base),
        "residual": np.append(working.residuals, np.full(len(ahead.base), np.nan)),
        "correction": np.append(working.corrections, ahead.corrections),
    }
    columns["corrected"] = columns["base_fit"] + columns["correction"]
    table = pd.DataFrame(columns, working.times.append(ahead.times))
    return words.section("residual_correction", table, [words.say("residual_note")])


def harmonics(words: Wording, working: Harmonics) -> Section:
    numbers = pd.RangeIndex(len(working.cosines), name="harmonic")
    table = pd.DataFrame({"a(j)": working.cosines, "b(j)": working.sines}, numbers)
    angle = f"2 π j (k - 2)/{working.period}"
    terms = f"a(j) cos({angle}) + b(j) sin({angle})"
    formula = Formula(f"e(k) = Σ_(j=0)^{numbers[-1]} ({terms})")
    return words.section("harmonics", table, [words.say("harmonics_note")], [formula])
