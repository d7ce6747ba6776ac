"""Equations as MathML."""

from skgrey.reports.writers.breaking import equation_lines
from skgrey.reports.writers.markup import escape, tag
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


def mathml(text: str) -> str:
    lines = [tag("math", _row(line), display="block") for line in equation_lines(text)]
    return tag("div", *lines, title=text)


def _row(row: Row) -> str:
    return tag("mrow", *map(_node, row))


def _node(node: Node) -> str:
    match node:
        case Number(text):
            return tag("mn", text)
        case Variable(letter, has_hat):
            plain = tag("mi", letter)
            return (
                tag("mover", plain, "<mo>^</mo>", accent="true") if has_hat else plain
            )
        case Operator(symbol, is_sign):
            return tag("mo", symbol, form="prefix" if is_sign else "infix")
        case Text(text):
            return tag("mtext", escape(text))
        case Space():
            return tag("mspace", width="0.17em")
        case Brackets(inside):
            return tag("mrow", "<mo>(</mo>", _row(inside), "<mo>)</mo>")
        case Scripts(base, below, above):
            return tag("msubsup", _node(base), _row(below), _row(above))
        case Fraction(above, below):
            return tag("mfrac", _row(above), _row(below))
        case Sum(symbol, below, above, term):
            kind = "msubsup" if symbol == "∫" else "munderover"
            return tag(kind, tag("mo", symbol), _row(below), _row(above)) + _row(term)
