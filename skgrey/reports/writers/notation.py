"""The notation of equations, and its parser.

- Numbers are as Python prints them: ``0.25``, ``-3``, ``2e-05``.
- A variable is one Latin or Greek letter. A combining circumflex and the digits of a
  subscript may follow: ``x̂``, ``X1``.
- Arguments go in round brackets, and a product is a space or ``×``: ``0.3 z(k-1)``.
- ``^`` and ``_`` take a number, a letter, or a group whose brackets are not shown:
  ``z(k)^-0.5``, ``p^(h-1)``. ``exp(...)`` is e to that power.
- ``dX/dt`` and ``d^2X/dt^2`` are derivatives.
- ``Σ_(i=1)^k`` and ``∫_1^k`` apply to the term that follows.

Anything else, such as ``ln``, ``phi`` or a bracket without a partner, is upright text.
"""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass, replace

from skgrey.reports.writers.cells import MINUS, one_line


@dataclass(frozen=True)
class Number:
    text: str


@dataclass(frozen=True)
class Variable:
    letter: str
    has_hat: bool = False


@dataclass(frozen=True)
class Operator:
    symbol: str
    #: It has nothing on its left, as in a negative number.
    is_sign: bool = False


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Space:
    """The thin space of a product."""


@dataclass(frozen=True)
class Brackets:
    inside: "Row"


@dataclass(frozen=True)
class Scripts:
    base: "Node"
    below: "Row" = ()
    above: "Row" = ()


@dataclass(frozen=True)
class Fraction:
    above: "Row"
    below: "Row"


@dataclass(frozen=True)
class Sum:
    """A sum or an integral."""

    symbol: str
    below: "Row" = ()
    above: "Row" = ()
    term: "Row" = ()


Node = Number | Variable | Operator | Text | Space | Brackets | Scripts | Fraction | Sum
Row = tuple[Node, ...]

E = Text("e")
#: These end a term.
SEPARATORS = "+", MINUS, "=", ","

_LETTER = "[A-Za-zΑ-Ωα-ω]"
_VARIABLE = f"{_LETTER}\u0302?[0-9]*"
_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:e[+-]?[0-9]+)?"
_DERIVATIVE = rf"d(?:\^[0-9])?{_VARIABLE}/d{_LETTER}(?:\^[0-9])?"
_TOKEN = re.compile(rf"{_DERIVATIVE}|{_NUMBER}|[A-Za-z]{{2,}}|{_VARIABLE}|\.\.\.| +|.")
_OPERATORS = {"-": MINUS} | {own: own for own in f"+{MINUS}=,×"}
_SUMS = {"Σ": "∑", "∑": "∑", "∫": "∫"}


def parse(text: str) -> Row:
    """Return the tree of an equation. No text is an error."""
    # A letter such as ŷ may come as one character or as two.
    letters = re.sub(
        "[âĉêĝĥîĵôŝûŵŷẑ]",
        lambda match: unicodedata.normalize("NFD", match[0]),
        one_line(text),
        flags=re.IGNORECASE,
    )
    levels: list[deque[str | Brackets]] = [deque()]
    for token in _TOKEN.findall(letters):
        if token == "(":
            levels.append(deque())
        elif token == ")" and len(levels) > 1:
            inside = _row(levels.pop())
            levels[-1].append(Brackets(inside))
        else:
            levels[-1].append(token)
    outermost, *unclosed = levels
    for level in unclosed:
        outermost.extend(["(", *level])
    return _row(outermost)


def _row(tokens: deque[str | Brackets], one_term: bool = False) -> Row:
    row: list[Node] = []
    is_spaced = False
    while tokens:
        token = tokens[0]
        if isinstance(token, str) and token.isspace():
            tokens.popleft()
            is_spaced = True
            continue
        if one_term and row and _OPERATORS.get(str(token)) in SEPARATORS:
            break
        node = _with_scripts(_atom(tokens), tokens)
        if row[-1:] == [Text("/")]:
            node = _as_one_factor(node)
        has_operand = bool(row) and not isinstance(row[-1], Operator)
        if isinstance(node, Sum):
            node = replace(node, term=_row(tokens, one_term=True))
        if isinstance(node, Operator):
            node = replace(node, is_sign=not has_operand)
        elif is_spaced and has_operand:
            row.append(Space())
        row.append(node)
        is_spaced = False
    return tuple(row)


def _atom(tokens: deque[str | Brackets]) -> Node:
    token = tokens.popleft()
    if isinstance(token, Brackets):
        return token
    if token == "exp" and tokens and isinstance(tokens[0], Brackets):
        return Scripts(E, above=_script(tokens))
    if token == "...":
        return Text("⋯")
    if token in _OPERATORS:
        return Operator(_OPERATORS[token])
    if token in _SUMS:
        return Sum(_SUMS[token])
    if re.fullmatch(_NUMBER, token):
        return _number(token)
    if re.fullmatch(_DERIVATIVE, token):
        return _derivative(token)
    if re.fullmatch(_VARIABLE, token):
        return _variable(token)
    return Text(token)


def _number(token: str) -> Node:
    digits, _, exponent = token.partition("e")
    if not exponent:
        return Number(digits)
    return Scripts(Number(f"{digits}×10"), above=parse(str(int(exponent))))


def _as_one_factor(node: Node) -> Node:
    """Bracket a power of ten, which is typeset as a product."""
    match node:
        case Scripts(Number(text)) if "×" in text:
            return Brackets((node,))
    return node


def _variable(token: str) -> Node:
    variable = Variable(token[0], "\u0302" in token)
    digits = token[1:].lstrip("\u0302")
    return Scripts(variable, below=(Number(digits),)) if digits else variable


def _derivative(token: str) -> Fraction:
    d = Text("d")
    above, below = token.split("/d")
    if above.startswith("d^"):
        numerator = Scripts(d, above=(Number(above[2]),)), _variable(above[3:])
        return Fraction(numerator, (d, *parse(below)))
    return Fraction((d, _variable(above[1:])), (d, *parse(below)))


def _with_scripts(node: Node, tokens: deque[str | Brackets]) -> Node:
    while len(tokens) > 1 and tokens[0] in ("^", "_") and tokens[1] != " ":
        place = "above" if tokens.popleft() == "^" else "below"
        if not isinstance(node, Scripts | Sum) or getattr(node, place):
            node = Scripts(_as_one_factor(node))
        script = _script(tokens)
        node = (
            replace(node, above=script)
            if place == "above"
            else replace(node, below=script)
        )
    return node


def _script(tokens: deque[str | Brackets]) -> Row:
    node = _atom(tokens)
    if isinstance(node, Brackets):
        return node.inside or (node,)
    if node == Operator(MINUS) and tokens:
        return Operator(MINUS, is_sign=True), _atom(tokens)
    return (node,)
