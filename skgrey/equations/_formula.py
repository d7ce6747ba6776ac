"""Writing a fit's numbers into its formula."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence

from skgrey._typing import Coefficients

_PER_DRIVER = re.compile(r"\[(.*?)\]")
_PLACEHOLDER = re.compile(r"{(\w+)}")
#: A driver's term whose coefficient is zero.
_ZERO_TERM = re.compile(r" \+ 0 (ln )?\w\d+\([^)]*\)")
_VARIABLE = re.compile(r"\b([xXz])(\d*)\(k([-+]\d+)?\)")


def write_formula(
    formula: str,
    numbers: Mapping[str, float],
    lags: Sequence[int] = (),
    letter: str = "x",
    logged: Collection[int] = (),
) -> str:
    """Return one series' equation.

    ``letter`` replaces x. The variables whose numbers are in ``logged`` are written
    as logarithms; the target is number 0.
    """
    letters = {"x": letter, "X": letter.upper(), "z": "z"}

    def variable(match: re.Match[str]) -> str:
        number = int(match[2] or 0)
        offset = int(match[3] or 0) - (lags[number - 1] if number else 0)
        time = f"k{offset:+}" if offset else "k"
        prefix = "ln " if number in logged else ""
        return f"{prefix}{letters[match[1]]}{match[2]}({time})"

    text = _VARIABLE.sub(variable, spell_out(formula, len(lags)))
    text = _PLACEHOLDER.sub(lambda match: f"{numbers[match[1]]:z.6g}", text)
    return _ZERO_TERM.sub("", text).replace("+ -", "- ")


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
