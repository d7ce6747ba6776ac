"""Writing a fit's numbers into its formulas."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import NamedTuple

from skgrey._typing import Coefficients

#: Significant digits, unless a formula needs more to give its own result.
DIGITS = 6
#: As many as a float holds.
MOST_DIGITS = 16

_PER_DRIVER = re.compile(r"\[(.*?)\]")
_PLACEHOLDER = re.compile(r"{(\w+)}")
#: A driver's term whose coefficient is zero.
_ZERO_TERM = re.compile(r" \+ 0 (ln )?\w\d+\([^)]*\)")
_VARIABLE = re.compile(r"\b([xXz])(\d*)\(([kit])([-+]\d+)?\)")
#: The letter x on its own or in a derivative, and not in a word such as exp.
_LETTER = re.compile(r"(?<![a-ce-zA-Z])[xX](?![a-z])")
_INCREMENT = re.compile(r"\bx(#?)\(k([-+]\d+)?\)")


class Formula(NamedTuple):
    """An equation in the notation of ``skgrey.reports.writers.notation``.

    Examples
    --------
    >>> from skgrey.equations import Formula
    >>> Formula("X̂(k+1) = 2 X̂(k)", "response").label
    'response'
    """

    #: It never holds users' text.
    text: str
    #: Plain text that introduces it, or the key of a phrase that does.
    label: str = ""


def write_formula(
    formula: str,
    numbers: Mapping[str, float],
    lags: Sequence[int] = (),
    letter: str = "x",
    logged: Collection[int] = (),
    digits: int = DIGITS,
) -> str:
    """Return one series' equation.

    ``letter`` replaces x. The variables whose numbers are in ``logged`` are written
    as logarithms; the target is number 0.
    """

    def variable(match: re.Match[str]) -> str:
        number = int(match[2] or 0)
        offset = int(match[4] or 0) - (lags[number - 1] if number else 0)
        prefix = "ln " if number in logged else ""
        return f"{prefix}{match[1]}{match[2]}({_time(match[3], offset)})"

    text = spell_out(formula, len(lags))
    text = _PLACEHOLDER.sub(lambda match: f"{numbers[match[1]]:z.{digits}g}", text)
    text = _VARIABLE.sub(variable, text)
    text = _LETTER.sub(lambda x: letter if x[0] == "x" else letter.upper(), text)
    return _ZERO_TERM.sub("", text).replace("+ -", "- ").replace("- -", "+ ")


def in_accumulations(formula: str) -> str:
    """Write x(k) as the step of X, which is the series only for plain running sums."""

    def step(match: re.Match[str]) -> str:
        offset = int(match[2] or 0)
        now, before = (f"X{match[1]}({_time('k', offset - lag)})" for lag in (0, 1))
        difference = f"{now} - {before}"
        stands_alone = re.match(r"x\(k\) [-+=]", formula) and not match.start()
        return difference if stands_alone else f"({difference})"

    return _INCREMENT.sub(step, formula)


def spell_out(formula: str, n_drivers: int) -> str:
    """Repeat each bracketed term for every driver."""

    def repeat(match: re.Match[str]) -> str:
        numbers = range(1, n_drivers + 1)
        return " + ".join(match[1].replace("#", str(i)) for i in numbers) or "0"

    return _PER_DRIVER.sub(repeat, formula)


def name_coefficients(
    formula: str, coef: Coefficients, drivers: Sequence[Hashable]
) -> Coefficients:
    """Order coefficients as the formula does, and name drivers: b1 becomes b[price]."""
    names = {
        f"{stem}{number}": f"{stem}[{driver}]"
        for stem in re.findall(r"{(\w+)#}", formula)
        for number, driver in enumerate(drivers, 1)
    }
    written = _PLACEHOLDER.findall(spell_out(formula, len(drivers)))
    return {names.get(key, key): coef[key] for key in written if key in coef}


def _time(letter: str, offset: int) -> str:
    return f"{letter}{offset:+}" if offset else letter
