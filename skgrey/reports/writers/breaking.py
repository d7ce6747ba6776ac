"""Breaking a long equation into lines. Lengths are in ems."""

from dataclasses import replace

from skgrey.reports.writers.cells import MINUS, text_width
from skgrey.reports.writers.notation import (
    Brackets,
    E,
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
    parse,
)

#: What fits beside the equation's number, in type of up to 12 points.
LINE_WIDTH = 33
SCRIPT_SIZE = 0.7


def equation_lines(text: str) -> list[Row]:
    """Parse an equation, and break it between terms."""
    lines: list[Row] = [()]
    for piece in _pieces(_opened(parse(text))):
        if lines[-1] and _width(lines[-1] + piece) > LINE_WIDTH:
            lines.append(())
        lines[-1] += piece
    return lines


def _pieces(row: Row) -> list[Row]:
    """Cut before each + and minus, and between the factors of a very long term."""
    pieces: list[Row] = [()]
    for node in row:
        is_long = node == Space() and _width(pieces[-1]) > LINE_WIDTH / 2
        if is_long or node in (Operator("+"), Operator(MINUS)):
            pieces.append(())
        pieces[-1] += (node,)
        if node == Operator(","):
            pieces.append(())
    return pieces


def _opened(row: Row) -> Row:
    """Spell out the brackets that are too wide, since a line cannot end inside them."""
    return tuple(part for node in row for part in _opened_node(node))


def _opened_node(node: Node) -> Row:
    if _node_width(node) <= LINE_WIDTH / 2:
        return (node,)
    match node:
        case Brackets(inside):
            return Text("("), *_opened(inside), Text(")")
        case Scripts(base, (), above) if base == E:
            return Text("exp"), *_opened_node(Brackets(above))
        case Scripts(base):
            *before, last = _opened_node(base)
            return *before, replace(node, base=last)
        case Sum(term=term):
            opened = _opened(term)
            return replace(node, term=opened[:1]), *opened[1:]
    return (node,)


def _width(row: Row) -> float:
    return sum(map(_node_width, row))


def _node_width(node: Node) -> float:
    match node:
        case Number(text) | Text(text) | Variable(text):
            return text_width(text)
        case Operator():
            return 1.25
        case Space():
            return 0.2
        case Brackets(inside):
            return 0.9 + _width(inside)
        case Scripts(base, below, above):
            return _node_width(base) + SCRIPT_SIZE * max(_width(below), _width(above))
        case Fraction(above, below):
            return 0.4 + max(_width(above), _width(below))
        case Sum(_, below, above, term):
            return 1.5 + SCRIPT_SIZE * max(_width(below), _width(above)) + _width(term)
