"""Each step of a method's own working, as sections."""

from collections import Counter
from dataclasses import replace
from functools import partial

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.figures import draw_convergence
from skgrey.reports.sections._naming import member_name
from skgrey.reports.sections._wording import Wording
from skgrey.reports.sections.working import _corrections, _drivers, _equations
from skgrey.results import (
    Buffered,
    Convergence,
    DriverEffects,
    Estimates,
    Explanation,
    Formula,
    GreyNumbers,
    Harmonics,
    Lags,
    Laws,
    LevelRatios,
    MarkovChain,
    Members,
    Model,
    Part,
    ResidualCorrection,
    Seasons,
    Sequences,
    Working,
)


def working_sections(
    words: Wording, model: Model, explanation: Explanation
) -> list[Section]:
    """Return the sections of every step, under keys of their own."""
    seen: Counter[str] = Counter()
    sections = []
    for working in explanation.working:
        for section in _sections(words, model, working):
            # A wrapper may wrap another of its kind.
            seen[section.key] += 1
            suffix = f"_{seen[section.key]}" * (seen[section.key] > 1)
            sections.append(replace(section, key=section.key + suffix))
    return sections


def _sections(words: Wording, model: Model, working: Working) -> list[Section]:
    match working:
        case Part():
            return _part(words, model, working)
        case Members():
            return [_members(words, model, working)]
        case Convergence():
            figure = words.figure("convergence", partial(draw_convergence, working))
            return [figure] if len(working.curve) > 1 else []
        case Sequences():
            return [_equations.sequences(words, working)]
        case Estimates():
            return [_equations.estimates(words, working)]
        case LevelRatios():
            return [_equations.level_ratios(words, working)]
        case MarkovChain():
            return _corrections.markov_chain(words, working)
        case ResidualCorrection():
            return [_corrections.residuals(words, working)]
        case Harmonics():
            return [_corrections.harmonics(words, working)]
        case Lags():
            return _drivers.lags(words, working)
        case GreyNumbers():
            return [_drivers.grey_numbers(words, working)]
        case DriverEffects():
            return _drivers.effects(words, working)
        case Laws():
            return [_laws(words, working)]
        case Seasons():
            return [_seasons(words, working)]
        case Buffered():
            return [_buffered(words, working)]
    raise NotImplementedError(type(working))


def _part(words: Wording, model: Model, part: Part) -> list[Section]:
    name = part.name
    working = part.explanation.working
    if part.kind == "member_model":
        name = member_name(words, model, str(part.name))
        model = model.member(str(part.name))
    else:  # the test is for data as it was observed
        working = tuple(own for own in working if not isinstance(own, LevelRatios))
    label = words.say(part.kind, name=name)
    return [
        words.within(section, str(part.name), label)
        for section in working_sections(words, model, Explanation(working))
    ]


def _members(words: Wording, model: Model, members: Members) -> Section:
    columns = {
        "weight": members.weights,
        "fit_percent": 100 * members.fit_errors,
        "next_forecast": members.next_forecasts,
    }
    table = pd.DataFrame(columns, pd.Index(members.names, name="member"))
    learning = (
        "members_from_forecasts" if members.from_forecasts else "members_from_fits"
    )
    section = words.section(
        "members", table, [words.say(learning), words.say("members_note")]
    )
    assert section.table is not None
    titled = section.table.rename(index=partial(member_name, words, model))
    return replace(section, table=titled, data=section.table)


def _laws(words: Wording, laws: Laws) -> Section:
    columns = {
        "raw_rate": laws.raw_rate,
        "rate_g": laws.rate,
        "damping_d": laws.damping,
        "momentum_m": laws.momentum,
    }
    table = pd.DataFrame(columns, pd.Index(["E", "L"], name="law"))
    return words.section("laws", table, [words.say("laws_note")])


def _seasons(words: Wording, seasons: Seasons) -> Section:
    columns = {"factor": seasons.factors, "offset": seasons.offsets}
    table = pd.DataFrame(columns, seasons.times)
    if seasons.shrunk:
        return words.section("seasons", table, [words.say("seasons_note")])
    formulas = [
        Formula("x(k) = (y(k) - O(k))/F(k)", "without_seasons"),
        Formula("ŷ(k) = F(k) x̂(k) + O(k)", "with_seasons"),
    ]
    return words.section("seasons", table, [words.say("indices_note")], formulas)


def _buffered(words: Wording, buffered: Buffered) -> Section:
    table = pd.DataFrame({"value": buffered.values}, buffered.times)
    return words.section(
        "buffered", table, [words.say("buffered_note")], [Formula(buffered.formula)]
    )
