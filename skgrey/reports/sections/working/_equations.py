"""A model's sequences, its coefficients and formulas, and the level-ratio test."""

from dataclasses import replace

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.diagnostics import LevelRatioTest, ratio_test
from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording
from skgrey.results import Estimates, Formula, LevelRatios, Sequences

#: The limits of the level-ratio deviation for a high and for an ordinary standard.
_HIGH_STANDARD = 0.1
_ORDINARY_STANDARD = 0.2


def sequences(words: Wording, working: Sequences) -> Section:
    positions = np.arange(len(working.times))
    columns = {"k": positions + 1} | working.columns
    # The columns are symbols, and those that end early are left blank.
    table = pd.DataFrame({name: pd.Series(own) for name, own in columns.items()})
    text = [words.paragraph(map(words.note, working.notes))]
    return words.section(
        working.key, table.set_axis(working.times), text, working.definitions
    )


def estimates(words: Wording, working: Estimates) -> Section:
    known = {k: value for k, value in working.values.items() if not np.isnan(value)}
    table = pd.DataFrame({"value": pd.Series(known, dtype=object)})
    if working.roles:
        table["meaning"] = [words.say(working.roles.get(name, "")) for name in known]
    text = [words.paragraph(map(words.note, working.notes))]
    table = table.rename_axis("coefficient")
    return words.section("coefficients", table, text, working.formulas)


def level_ratios(words: Wording, working: LevelRatios) -> Section:
    test = ratio_test(working.values, working.times)
    in_force = shifted_test(working)
    deviations = 1 - working.step_ratio * _finite(in_force)
    columns = {"level_ratio": _finite(test)}
    text = [
        words.say("ratio_rule", lower=test.lower, upper=test.upper),
        _outcome(words, test),
    ]
    if working.shift:
        columns["shifted_ratio"] = _finite(in_force)
        key = "passes_after_shift" if in_force.passed else "fails_after_shift"
        text.append(words.say(key, shift=working.shift))
    columns["ratio_deviation"] = deviations
    text += _about_deviations(words, deviations)

    value = f"(x(k-1) + {working.shift:.12g})/(x(k) + {working.shift:.12g})"
    ratio = value if working.shift else "x(k-1)/x(k)"
    formula = f"λ(k) = {ratio}, ρ(k) = 1 - {working.step_ratio:.6g} λ(k)"
    formula = formula.replace("+ -", "- ").replace("- -", "+ ")
    table = pd.DataFrame(columns, working.times[1:])
    section = words.section("level_ratios", table, [words.paragraph(text)])
    return replace(section, equations=[Formula(formula)])


def shifted_test(working: LevelRatios) -> LevelRatioTest:
    """Test the series that was fitted, which is the one after any shift."""
    return ratio_test(working.values + working.shift, working.times)


def _finite(test: LevelRatioTest) -> Array:
    return np.where(np.isfinite(test.ratios), test.ratios, np.nan)


def _outcome(words: Wording, test: LevelRatioTest) -> str:
    if test.passed:
        return words.say("ratios_pass")
    return words.say("ratios_fail", shift=test.shift)


def _about_deviations(words: Wording, deviations: Array) -> list[str]:
    largest = np.fmax.reduce(np.abs(deviations))
    if np.isnan(largest):
        return []
    standard = np.searchsorted([_HIGH_STANDARD, _ORDINARY_STANDARD], largest, "right")
    key = ("deviation_high", "deviation_ordinary", "deviation_failed")[standard]
    return [words.say(key, largest=largest)]
