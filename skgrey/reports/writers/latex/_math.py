"""Equations as LaTeX, without the need of a package."""

from skgrey.reports.writers.breaking import equation_lines
from skgrey.reports.writers.latex._text import SYMBOLS, environment, escape
from skgrey.reports.writers.notation import (
    Brackets,
    Fraction,
    Node,
    Number,
    Operator,
    Row,
    Scripts,
    Space,
    Sum,
    Text,
    Variable,
)

_COMMANDS = str.maketrans({own: f"{command} " for own, command in SYMBOLS.items()})


def equation(text: str) -> str:
    first, *others = map(_row, equation_lines(text))
    if not others:
        return environment("equation", first or "{}")
    # The empty group makes a leading sign an operator.
    lines = [first, *(rf"\qquad {{}}{line}" for line in others)]
    body = " \\\\[3pt]\n".join(rf"\displaystyle {line}" for line in lines)
    return environment("equation", environment("array", body, options="{l}"))


def _row(row: Row) -> str:
    return " ".join(map(_node, row))


def _node(node: Node) -> str:
    match node:
        case Number(text) | Operator(text):
            return _symbols(text)
        case Variable(letter, has_hat):
            return rf"\hat{{{_symbols(letter)}}}" if has_hat else _symbols(letter)
        case Text(text):
            return _upright(text)
        case Space():
            return r"\,"
        case Brackets(inside):
            is_tall = any(isinstance(own, Fraction | Sum) for own in inside)
            return rf"\left({_row(inside)}\right)" if is_tall else f"({_row(inside)})"
        case Scripts(base, below, above):
            return f"{{{_node(base)}}}{_limits(below, above)}"
        case Fraction(above, below):
            return rf"\frac{{{_row(above)}}}{{{_row(below)}}}"
        case Sum(symbol, below, above, term):
            return f"{SYMBOLS[symbol]}{_limits(below, above)} {_row(term)}"


def _limits(below: Row, above: Row) -> str:
    places = {"_": below, "^": above}
    return "".join(f"{mark}{{{_row(row)}}}" for mark, row in places.items() if row)


def _symbols(text: str) -> str:
    return text.translate(_COMMANDS).strip()


def _upright(text: str) -> str:
    if text in SYMBOLS or text in "/()<>|":
        return _symbols(text)
    if text == "'":
        return "{}'"
    if text.isascii() and text.isalpha():
        return rf"\mathrm{{{text}}}"
    return rf"\mbox{{{escape(text)}}}"
